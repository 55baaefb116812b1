//! Domains, data elements, table types and lock objects, as the structures of abapGit's XML.

use super::records::{ACTIVE, Records, listed, missing, renamed};
use super::rows::equals;
use crate::error::Result;
use crate::xml::Tree;

pub async fn domain(records: &Records<'_>) -> Result<Vec<Tree>> {
    let columns = "DATATYPE LENG OUTPUTLEN DECIMALS LOWERCASE SIGNFLAG ENTITYTAB CONVEXIT OUTPUTSTYLE AMPMFORMAT \
                   ABAP_LANGUAGE_VERSION";
    let head = records.described_head(["DD01L", "DD01T"], columns).await?;
    let mut values = records.list("DD07L", "VALPOS DOMVALUE_L DOMVALUE_H APPVAL").await?;
    values.retain(|value| value.value("APPVAL").is_empty());
    records.add_texts(&mut values, "DD07T", "VALPOS", "DDTEXT").await?;
    Ok(vec![renamed("DD01V", head), listed("DD07V_TAB", "DD07V", values)])
}

pub async fn data_element(records: &Records<'_>) -> Result<Vec<Tree>> {
    let columns = "DOMNAME MEMORYID LOGFLAG HEADLEN SCRLEN1 SCRLEN2 SCRLEN3 SHLPNAME SHLPFIELD DEFFDNAME DATATYPE \
                   LENG DECIMALS REFKIND REFTYPE LTRFLDDIS BIDICTRLC NOHISTORY ABAP_LANGUAGE_VERSION";
    let mut head = records.head("DD04L", columns).await?;
    let labels = "DDTEXT REPTEXT SCRTEXT_S SCRTEXT_M SCRTEXT_L";
    records.add_texts(std::slice::from_mut(&mut head), "DD04T", "", labels).await?;
    Ok(vec![renamed("DD04V", head)])
}

pub async fn table_type(records: &Records<'_>) -> Result<Vec<Tree>> {
    let columns = "ROWTYPE ROWKIND DATATYPE LENG DECIMALS ACCESSMODE KEYDEF KEYKIND TTYPKIND RANGE_CTYP REFTYPE \
                   OCCURS ALIAS ABAP_LANGUAGE_VERSION";
    let mut head = records.described_head(["DD40L", "DD40T"], columns).await?;
    if head.value("TTYPKIND") == "R" && head.value("RANGE_CTYP").is_empty() {
        // A range of a built-in type has that type in the bounds of its row.
        let low = format!("{} AND FIELDNAME = 'LOW' AND {ACTIVE}", equals("TABNAME", head.value("ROWTYPE"))?);
        for bound in records.list_where("DD03L", "DATATYPE LENG DECIMALS", &low).await? {
            let fields = [("CTDATATYPE", "DATATYPE"), ("CTLENG", "LENG"), ("CTDECIMALS", "DECIMALS")];
            head.set_fields(&fields.map(|(own, other)| (own, bound.value(other))));
        }
    }
    let components = records.list("DD42S", "KEYFDPOS SECKEYNAME KEYFIELD").await?;
    let mut keys = records.list("DD43L", "SECKEYNAME SECKEYUNIQUE ACCESSMODE KIND").await?;
    records.add_texts(&mut keys, "DD43T", "SECKEYNAME", "KEYDESCRIPTION").await?;
    Ok(vec![renamed("DD40V", head), listed("DD42V", "DD42V", components), listed("DD43V", "DD43V", keys)])
}

pub async fn lock_object(records: &Records<'_>) -> Result<Vec<Tree>> {
    let head = records.described_head(["DD25L", "DD25T"], "AGGTYPE ROOTTAB RFCENABLE ABAP_LANGUAGE_VERSION").await?;
    // Views are in the same tables.
    if head.value("AGGTYPE") != "E" {
        return Err(missing());
    }
    let mut tables = records.list("DD26S", "TABPOS TABNAME").await?;
    let fields = records.list("DD27S", "OBJPOS VIEWFIELD TABNAME FIELDNAME ENQMODE").await?;
    // A table's lock mode is kept with its fields.
    for table in &mut tables {
        let own = fields.iter().filter(|field| field.value("TABNAME") == table.value("TABNAME"));
        let mode = own.map(|field| field.value("ENQMODE")).find(|mode| !mode.is_empty());
        table.set_fields(&[("ENQMODE", mode.unwrap_or_default())]);
    }
    Ok(vec![renamed("DD25V", head), listed("DD26E_TABLE", "DD26E", tables), listed("DD27P_TABLE", "DD27P", fields)])
}
