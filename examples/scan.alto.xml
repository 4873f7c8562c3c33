<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Layout>
    <Page ID="p1" PHYSICAL_IMG_NR="1">
      <PrintSpace>
        <TextBlock ID="b1">
          <TextLine ID="l1">
            <String ID="s1" CONTENT="Hon"/>
            <String ID="s2" CONTENT="skref"/>
            <String ID="s3" CONTENT="bref"/>
            <HYP CONTENT="-"/>
          </TextLine>
          <TextLine ID="l2">
            <String ID="s4" CONTENT="vet"/>
            <String ID="s5" CONTENT="."/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
