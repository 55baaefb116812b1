//! Reading what belongs to an object beside its sources. No stamp covers it, so it always comes from SAP.

use futures_util::future::{join, join_all};

use super::reader::{Read, Reader};
use super::{Gap, Scope};
use crate::abap::object::Object;
use crate::adt::attachments;

/// The attributes of `objects`, which are one object and its members, and what the first of them owns.
pub async fn read(reader: &Reader<'_>, scope: &Scope, objects: &[Object]) -> Vec<Read> {
    let Some(owner) = objects.first() else { return Vec::new() };
    let attributes = objects.iter().filter_map(|object| Some(object.document(object.kind.attributes()?.key)));
    let attributes: Vec<_> = attributes.filter(|_| scope.is_whole).collect();
    let owned = async {
        match attachments::dependents(&reader.bench.sap, owner, |kind| scope.wants(kind)).await {
            Ok(dependents) => join_all(dependents.iter().map(|dependent| reader.object(dependent))).await.concat(),
            Err(error) => vec![Err(Gap::new(owner, error))],
        }
    };
    let (attributes, owned) = join(reader.documents(attributes), owned).await;
    [attributes, owned].concat()
}
