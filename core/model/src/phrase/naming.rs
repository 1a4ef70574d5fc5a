//! How a step names one widget, and how well a widget answers to that.

use crate::state::words::{brief, one_line};
use crate::state::{Node, Prop, Role, Widget};

const CAPTIONS: [Prop; 6] = [Prop::Name, Prop::Label, Prop::Tooltip, Prop::Id, Prop::Heading, Prop::Origin];

#[derive(Clone, Debug)]
pub(super) struct Naming {
    /// It stands for every role that has its words.
    pub role: Option<Role>,
    pub which: Which,
}

#[derive(Clone, Debug)]
pub(super) enum Which {
    Captioned(String),
    /// Counted from zero.
    Numbered(usize),
    /// As in "the button".
    Sole,
}

/// The better fit compares as the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    Loose,
}

impl Naming {
    pub fn caption(&self) -> Option<&str> {
        match &self.which {
            Which::Captioned(caption) => Some(caption),
            _ => None,
        }
    }

    pub fn caption_mut(&mut self) -> Option<&mut String> {
        match &mut self.which {
            Which::Captioned(caption) => Some(caption),
            _ => None,
        }
    }

    /// The fit of the widget's role, and that of its caption or number.
    pub fn fit(&self, widget: &Widget) -> Option<(Fit, Fit)> {
        let is_nameless = |ordinal| widget.node.caption().is_empty() && widget.ordinal == ordinal;
        let role = self.fit_of_role(widget.node.role)?;
        let which = match &self.which {
            Which::Captioned(caption) => fit_of_caption(caption, &widget.node)?,
            Which::Numbered(ordinal) => is_nameless(*ordinal).then_some(Fit::Exact)?,
            Which::Sole if is_nameless(0) => Fit::Exact,
            Which::Sole => Fit::Loose,
        };
        Some((role, which))
    }

    fn fit_of_role(&self, role: Role) -> Option<Fit> {
        let is_typed_into = |role| matches!(role, Role::TextField | Role::Spinner | Role::ComboBox);
        match self.role {
            Some(named) if named.words() == role.words() => Some(Fit::Exact),
            Some(named) if named.family() == role.family() => Some(Fit::Loose),
            // What looks like a button or a field is often built as something else.
            Some(Role::Button | Role::Link) if role == Role::Label => Some(Fit::Loose),
            Some(Role::TextField) if is_typed_into(role) => Some(Fit::Loose),
            Some(_) => None,
            None => Some(Fit::Loose),
        }
    }
}

fn fit_of_caption(given: &str, node: &Node) -> Option<Fit> {
    if given == brief(node.caption()) {
        return Some(Fit::Exact);
    }
    let given = fold(given);
    let mut captions = CAPTIONS.iter().map(|prop| node.get(*prop)).chain([node.caption()]);
    let answers = |caption: &str| !caption.is_empty() && (fold(caption) == given || fold(&brief(caption)) == given);
    captions.any(answers).then_some(Fit::Loose)
}

/// A caption without what people leave out or change when they copy it.
pub(super) fn fold(caption: &str) -> String {
    let line = one_line(caption).to_lowercase();
    let line = line.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    match line.trim_end_matches([':', '：', '*', '…', '.', ' ']) {
        "" => line,
        trimmed => trimmed.to_owned(),
    }
}
