//! The system that the sandbox acts like.

use std::fmt;
use std::str::FromStr;

/// The SAP_BASIS release that the cloud system reports.
const CLOUD_BASIS: u16 = 816;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    /// By its SAP_BASIS release. Those from 751 to 757 act like 758.
    OnPremise(u16),
    /// SAP BTP's ABAP environment.
    Cloud,
}

impl Release {
    pub const DEFAULT: Self = Self::OnPremise(758);

    pub fn basis(self) -> u16 {
        match self {
            Self::OnPremise(basis) => basis,
            Self::Cloud => CLOUD_BASIS,
        }
    }

    pub fn is_740(self) -> bool {
        self.basis() < 750
    }

    /// 7.40 or 7.50.
    pub fn is_old(self) -> bool {
        self.basis() < 751
    }

    pub fn is_cloud(self) -> bool {
        self == Self::Cloud
    }
}

impl FromStr for Release {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.replace('.', "").parse() {
            Ok(basis @ (740 | 750..=758)) => Ok(Self::OnPremise(basis)),
            _ if text.eq_ignore_ascii_case("cloud") => Ok(Self::Cloud),
            _ => Err("choose 740, 750, 758 or cloud"),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnPremise(basis) => basis.fmt(f),
            Self::Cloud => f.write_str("cloud"),
        }
    }
}
