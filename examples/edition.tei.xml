<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="sv">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>En utgåva</title></titleStmt>
      <publicationStmt><p>An example for histnorm.</p></publicationStmt>
      <sourceDesc><p>Made up, with model-labelled modern forms.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p><choice><orig>Hvad</orig><reg>Vad</reg></choice> <w norm="skrev">skref</w> <w>hon</w>
        <w>i</w> <w norm="brevet">brefvet</w>?</p>
    </body>
  </text>
</TEI>
