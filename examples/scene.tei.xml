<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="sv">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>En scen</title></titleStmt>
      <publicationStmt><p>An example for histnorm.</p></publicationStmt>
      <sourceDesc><p>Made up, in the spelling of about 1880.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <pb n="7"/>
      <sp who="#modern">
        <speaker>MODERN.</speaker>
        <stage>(vid fönstret)</stage>
        <p>Hvad står det i bref-
          <lb break="no"/>vet? <foreign xml:lang="la">Quo vadis</foreign>?</p>
      </sp>
    </body>
  </text>
</TEI>
