//! The keys that every problem file has, whatever its kind.

/// Declares a lab's file: the common keys, then its own. A flattened field would lose the place of an error.
macro_rules! problem_file {
    (struct $name:ident { $($fields:tt)* }) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            #[serde(rename = "kind")]
            _kind: String,
            #[serde(rename = "version")]
            _version: Option<$crate::text::json::Written>,
            title: Option<String>,
            note: Option<String>,
            algorithm: Option<String>,
            #[serde(default)]
            parameters: $crate::text::json::Values,
            $($fields)*
        }

        impl $name {
            fn front(&mut self) -> $crate::lab::FrontMatter {
                $crate::lab::FrontMatter {
                    title: self.title.take(),
                    note: self.note.take(),
                    algorithm: self.algorithm.take(),
                    parameters: $crate::text::json::given(std::mem::take(&mut self.parameters)),
                }
            }
        }
    };
}
pub(crate) use problem_file;
