<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_FUGR" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <AREAT>Stock over RFC</AREAT>
   <INCLUDES>
    <SOBJ_NAME>LZMORE_RFCTOP</SOBJ_NAME>
    <SOBJ_NAME>SAPLZMORE_RFC</SOBJ_NAME>
   </INCLUDES>
   <FUNCTIONS>
    <item>
     <FUNCNAME>Z_MORE_STOCK_TEXT</FUNCNAME>
     <REMOTE_CALL>R</REMOTE_CALL>
     <SHORT_TEXT>Name of the stock list</SHORT_TEXT>
     <EXPORT>
      <RSEXP>
       <PARAMETER>TITLE</PARAMETER>
       <TYP>STRING</TYP>
      </RSEXP>
     </EXPORT>
    </item>
   </FUNCTIONS>
   <TPOOL>
    <item>
     <ID>I</ID>
     <KEY>001</KEY>
     <ENTRY>Stock list</ENTRY>
     <LENGTH>20</LENGTH>
    </item>
   </TPOOL>
  </asx:values>
 </asx:abap>
</abapGit>
