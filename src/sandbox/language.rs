//! SAP's one-letter language keys and their two-letter codes.

/// Each code with its key.
const LANGUAGES: &str = "EN:E DE:D FR:F IT:I NL:N PT:P RU:R JA:J HU:H CS:C TR:T ES:S DA:K PL:L NO:O SK:Q FI:U SV:V \
                         EL:G BG:W HE:B AR:A ZH:1 ZF:M TH:2 KO:3 RO:4 SL:5 HR:6 UK:8";

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES.split(' ').filter_map(|pair| pair.split_once(':'))
}

/// `D` for `DE`. Anything unknown stays as it is, in upper case.
pub fn key(code: &str) -> String {
    pairs().find(|(known, _)| known.eq_ignore_ascii_case(code)).map_or(code, |(_, key)| key).to_uppercase()
}

/// `DE` for `D`. Anything unknown stays as it is, in upper case.
pub fn code(key: &str) -> String {
    pairs().find(|(_, known)| known.eq_ignore_ascii_case(key)).map_or(key, |(code, _)| code).to_uppercase()
}
