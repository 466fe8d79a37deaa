//! What the HTML forms of analyses share.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::route::Rendered;
use crate::html::document;
use crate::problem::Result;

/// A way to write an analysis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PageFormat {
    /// JSON.
    #[default]
    Json,
    /// A self-contained page, to print.
    Html,
}

impl PageFormat {
    pub(crate) const HTML: &str = "text/html; charset=utf-8";

    pub(super) fn render<T: Serialize>(
        self,
        answer: &T,
        html: fn(&T) -> String,
    ) -> Result<Rendered> {
        match self {
            Self::Json => Rendered::json(answer),
            Self::Html => Ok(Rendered { media_type: Self::HTML, body: html(answer).into_bytes() }),
        }
    }
}

/// `style` adds to page.css.
pub(super) fn page(title: &str, style: &'static str, body: Markup) -> String {
    document(title, &[include_str!("page.css"), style], html! { h1 { (title) } (body) })
}

/// The headline figures, each under its name.
pub(super) fn headlines(figures: &[(&str, String)]) -> Markup {
    html! { dl { @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } } } }
}

/// All but the first column are set to the right.
pub(super) fn table<const N: usize>(
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Markup {
    html! {
        table {
            thead { tr { @for head in heads { th scope="col" { (head) } } } }
            tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}
