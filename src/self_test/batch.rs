//! The probe of batched reads: the same sources in one envelope and one by one.

use super::reading::Sample;
use super::{SelfTest, expect};
use crate::abap::object::Document;
use crate::adt::source::{self, Version};
use crate::error::{Code, Result};
use crate::text::count;

const STEP: &str = "batched reads";

impl SelfTest<'_> {
    pub(super) async fn compare_batch(&mut self, samples: &[Sample]) {
        let documents: Vec<_> = samples.iter().filter_map(|sample| Document::from_url(&sample.url).ok()).collect();
        if self.bench().is_ok_and(|bench| bench.settings.options.no_batch) {
            self.skip(STEP, "they are switched off");
        } else if documents.len() < 2 {
            self.skip(STEP, "too few objects could be read");
        } else if !self.has_ended {
            let outcome = self.gain(&documents).await;
            self.note(STEP, "GrepPackages", outcome);
        }
    }

    async fn gain(&self, documents: &[Document]) -> Result<String> {
        let requests: Vec<_> = documents.iter().map(|document| source::request(document, Version::Active)).collect();
        let comparison = self.bench()?.sap.compare_batch(&Vec::from_iter(&requests)).await.map_err(|error| {
            // As a failed logon or connection it would end the self-test, though it may concern this service alone.
            let code = match error.code {
                Code::NotFound => Code::NotSupported,
                Code::LogonFailed => Code::NotAuthorized,
                Code::Network => Code::SapError,
                code => code,
            };
            error.with_code(code).hint("vsp then sends each read alone, which is slower and gives the same results.")
        })?;
        expect(comparison.is_proof, "the batch brought fewer than two of the texts")?;
        let [batched, single] = [comparison.in_envelope, comparison.one_by_one].map(|time| time.as_secs_f64() * 1000.0);
        Ok(format!(
            "{} of {} equal; {batched:.0} ms in one batch, {single:.0} ms one by one ({:.1} times as fast)",
            comparison.equal,
            count(comparison.readable, "source"),
            single / batched
        ))
    }
}
