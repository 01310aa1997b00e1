<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema"
    xmlns:f="urn:catalogue" exclude-result-prefixes="xs f">
  <xsl:output method="html" indent="yes"/>
  <xsl:key name="id" match="author | book" use="@id"/>
  <xsl:key name="citing" match="book" use=".//see/@book"/>

  <xsl:function name="f:initials" as="xs:string">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="string-join(tokenize($name) ! upper-case(substring(., 1, 1)), '.')"/>
  </xsl:function>

  <xsl:template match="catalogue">
    <html>
      <body>
        <xsl:for-each-group select="book" group-by="year-from-date(xs:date(@published)) idiv 10">
          <xsl:sort select="current-grouping-key()"/>
          <h1>
            <xsl:value-of select="current-grouping-key() * 10, format-number(avg(current-group()/xs:decimal(@price)), '#,##0.00')"/>
          </h1>
          <xsl:apply-templates select="current-group()">
            <xsl:sort select="lower-case(title)"/>
          </xsl:apply-templates>
        </xsl:for-each-group>
        <dl>
          <xsl:for-each-group select="book/p/tokenize(lower-case(.), '\W+')[string-length() gt 6]" group-by=".">
            <xsl:sort select="count(current-group())" order="descending"/>
            <xsl:sort select="."/>
            <xsl:if test="position() le 200">
              <dt><xsl:value-of select="., count(current-group())"/></dt>
            </xsl:if>
          </xsl:for-each-group>
        </dl>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="book">
    <div id="{@id}" class="{if (@price > 30) then 'dear' else 'cheap'}" data-cited="{count(key('citing', @id))}">
      <xsl:number format="I. "/>
      <xsl:value-of select="f:initials(key('id', @by)), format-date(xs:date(@published), '[D1o] [MNn] [Y]')"/>
      <xsl:apply-templates/>
    </div>
  </xsl:template>

  <xsl:template match="title">
    <h2>
      <xsl:analyze-string select="." regex="(gra|pre|qui)\w*">
        <xsl:matching-substring><b><xsl:value-of select="translate(., 'aeiou', 'AEIOU')"/></b></xsl:matching-substring>
        <xsl:non-matching-substring><xsl:value-of select="."/></xsl:non-matching-substring>
      </xsl:analyze-string>
    </h2>
  </xsl:template>

  <xsl:template match="p[1]"><p class="lead"><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="p | em"><xsl:copy><xsl:apply-templates/></xsl:copy></xsl:template>
  <xsl:template match="see"><a href="#{@book}"><xsl:value-of select="replace(key('id', @book)/title, '\s.*', '')"/></a></xsl:template>
</xsl:stylesheet>
