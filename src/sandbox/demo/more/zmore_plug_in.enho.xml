<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_ENHO" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <TOOL>HOOK_IMPL</TOOL>
   <SHORTTEXT>Title in upper case</SHORTTEXT>
   <ORIGINAL_OBJECT>
    <PGMID>R3TR</PGMID>
    <ORG_OBJ_TYPE>FUGR</ORG_OBJ_TYPE>
    <ORG_OBJ_NAME>ZMORE_RFC</ORG_OBJ_NAME>
    <ORG_MAIN_TYPE>FUGR</ORG_MAIN_TYPE>
    <ORG_MAIN_NAME>ZMORE_RFC</ORG_MAIN_NAME>
    <PROGRAMNAME>SAPLZMORE_RFC</PROGRAMNAME>
   </ORIGINAL_OBJECT>
   <ENHANCEMENTS>
    <ENH_HOOK_IMPL>
     <PROGRAMNAME>SAPLZMORE_RFC</PROGRAMNAME>
     <ENHMODE>D</ENHMODE>
     <FULL_NAME>\FU:Z_MORE_STOCK_TEXT\SE:END\EI</FULL_NAME>
    </ENH_HOOK_IMPL>
   </ENHANCEMENTS>
   <FILES>
    <item>
     <NAME>\FU:Z_MORE_STOCK_TEXT\SE:END\EI</NAME>
     <FILE>531c81aa</FILE>
    </item>
   </FILES>
  </asx:values>
 </asx:abap>
</abapGit>
