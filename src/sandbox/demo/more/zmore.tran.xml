<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_TRAN" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <TSTC>
    <TCODE>ZMORE</TCODE>
    <PGMNA>ZDEMO_ORDER_REPORT</PGMNA>
    <DYPNO>1000</DYPNO>
    <CINFO>gA==</CINFO>
   </TSTC>
   <TSTCC>
    <TCODE>ZMORE</TCODE>
    <S_WIN32>X</S_WIN32>
   </TSTCC>
   <TSTCT>
    <SPRSL>E</SPRSL>
    <TCODE>ZMORE</TCODE>
    <TTEXT>List orders</TTEXT>
   </TSTCT>
  </asx:values>
 </asx:abap>
</abapGit>
