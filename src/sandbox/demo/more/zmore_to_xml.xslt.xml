<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_XSLT" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <ATTRIBUTES>
    <XSLTDESC>ZMORE_TO_XML</XSLTDESC>
    <LANGU>E</LANGU>
    <DESCRIPT>Stock as XML</DESCRIPT>
   </ATTRIBUTES>
  </asx:values>
 </asx:abap>
</abapGit>
