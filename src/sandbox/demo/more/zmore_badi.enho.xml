<?xml version="1.0" encoding="utf-8"?>
<abapGit version="v1.0.0" serializer="LCL_OBJECT_ENHO" serializer_version="v1.0.0">
 <asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0">
  <asx:values>
   <TOOL>BADI_IMPL</TOOL>
   <SHORTTEXT>Stock check</SHORTTEXT>
   <SPOT_NAME>SBX_STOCK</SPOT_NAME>
   <IMPL>
    <ENH_BADI_IMPL_DATA>
     <SPOT_NAME>SBX_STOCK</SPOT_NAME>
     <BADI_NAME>SBX_STOCK_CHECK</BADI_NAME>
     <IMPL_NAME>ZMORE_MAIN_PLANT</IMPL_NAME>
     <IMPL_CLASS>ZCL_MORE_BADI</IMPL_CLASS>
     <ACTIVE>X</ACTIVE>
     <FILTER_ROOT>
      <ENH_BADIIMPL_FILTER_ROOT>
       <ROOT>1</ROOT>
       <FILTERS>
        <ENH_BADIIMPL_FILTER_ID>
         <FILTER_NAME>PLANT</FILTER_NAME>
         <ID>1</ID>
        </ENH_BADIIMPL_FILTER_ID>
       </FILTERS>
      </ENH_BADIIMPL_FILTER_ROOT>
     </FILTER_ROOT>
     <FILTER_VALUES>
      <ENH_BADIIMPL_FILTER_VALUE>
       <ID>1</ID>
       <FILTER_NAME>PLANT</FILTER_NAME>
       <FILTER_TYPE>C</FILTER_TYPE>
       <COMPARE>=</COMPARE>
       <FILTER_CHAR_VALUE1>1000</FILTER_CHAR_VALUE1>
      </ENH_BADIIMPL_FILTER_VALUE>
     </FILTER_VALUES>
     <FILTERS>
      <ENH_BADI_FILTER_IMPL>
       <DISJ_IDX>1</DISJ_IDX>
       <CONJ_IDX>1</CONJ_IDX>
       <FILTER_NAME>PLANT</FILTER_NAME>
       <FILTER_TYPE>C</FILTER_TYPE>
       <COMPARE>=</COMPARE>
       <FILTER_CHAR_VALUE1>1000</FILTER_CHAR_VALUE1>
      </ENH_BADI_FILTER_IMPL>
     </FILTERS>
     <IMPL_SHORTTEXT>Check in the main plant</IMPL_SHORTTEXT>
    </ENH_BADI_IMPL_DATA>
   </IMPL>
  </asx:values>
 </asx:abap>
</abapGit>
