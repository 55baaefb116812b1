//! SAP's one-character keys for languages.

/// Each ISO code, followed by its key.
const LANGUAGES: &str = "ENE DED FRF ESS ITI PTP NLN RUR JAJ ZH1 ZFM KO3 TH2 PLL CSC SKQ HUH RO4 \
                         SL5 BGW SR0 TRT ELG SVV DAK NOO FIU LTX LVY ARA HEB HR6 MS7 UK8 ET9";

fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES.split(' ').map(|entry| entry.split_at(2))
}

pub fn key(iso_code: &str) -> Option<&'static str> {
    all().find(|(code, _)| code.eq_ignore_ascii_case(iso_code)).map(|(_, key)| key)
}

/// In upper case.
pub fn iso_code(key: &str) -> Option<&'static str> {
    all().find(|(_, other)| *other == key).map(|(code, _)| code)
}
