//! What any problem file may say beside the problem itself.

use serde::{Deserialize, Serialize};

use crate::parameter::Given;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Front {
    pub title: Option<String>,
    pub note: Option<String>,
    pub algorithm: Option<String>,
    #[cfg_attr(feature = "web", tsify(type = "Record<string, string>"))]
    pub parameters: Given,
}
