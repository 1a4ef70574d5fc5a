//! Uncaught exceptions and unhandled rejections.

use patchwalk_core::state::{Incident, IncidentKind};

use super::payload::bounded;
use super::protocol::{ConsoleCall, RemoteObject};
use super::script;

/// Mistakes in a program. Other errors are made on purpose.
const MISTAKES: &[&str] = &["TypeError", "ReferenceError", "RangeError", "SyntaxError", "URIError"];

/// Angular, Vue and React catch what the application's handlers throw, and only log it. A mere text may be a warning.
pub(super) fn logged(call: &ConsoleCall) -> Option<Incident> {
    let error = call.args.iter().find(|argument| argument.subtype == "error").filter(|_| call.r#type == "error")?;
    let kind =
        if MISTAKES.contains(&error.class_name.as_str()) { IncidentKind::Exception } else { IncidentKind::Logged };
    Some(Incident { kind, ..incident(error, "") })
}

/// `summary` is the browser's, for a value that says nothing by itself.
pub(super) fn incident(thrown: &RemoteObject, summary: &str) -> Incident {
    let description = thrown.description.as_deref().or(thrown.value.as_str()).unwrap_or(summary);
    let (head, stack) = description.split_at(description.find("\n    at ").unwrap_or(description.len()));
    // A class of the application's own has another name after each minification; the name that it shows does not.
    let (name, message) = match head.split_once(": ").unwrap_or((head, "")) {
        (name, message) if thrown.subtype == "error" && !name.contains(char::is_whitespace) => (name, message),
        _ => ("Error", head),
    };
    let frames = stack.lines().filter(|line| !line.is_empty() && !line.contains(script::NAME)).map(without_folders);
    let detail = [head.to_owned()].into_iter().chain(frames).collect::<Vec<_>>().join("\n");
    Incident {
        kind: IncidentKind::Exception,
        name: name.to_owned(),
        message: bounded(message),
        detail: bounded(&detail),
    }
}

/// The two sides' scripts may be in different places.
fn without_folders(frame: &str) -> String {
    let Some(scheme_end) = frame.find("://") else { return frame.to_owned() };
    let start = frame[..scheme_end].rfind([' ', '(']).map_or(0, |before| before + 1);
    format!("{}{}", &frame[..start], frame.rsplit('/').next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_keeps_only_the_applications_frames() {
        let description =
            "TypeError: x is null\n    at save (http://a/js/app.js:3:9)\n    at run (patchwalk-page.js:1:1)";
        let incident = incident(
            &RemoteObject { subtype: "error".into(), description: Some(description.into()), ..Default::default() },
            "",
        );
        assert_eq!((incident.name.as_str(), incident.message.as_str()), ("TypeError", "x is null"));
        assert_eq!(incident.detail, "TypeError: x is null\n    at save (app.js:3:9)");
    }

    #[test]
    fn thrown_text_is_a_message() {
        let incident = incident(&RemoteObject { value: "no: never".into(), ..Default::default() }, "Uncaught");
        assert_eq!((incident.name.as_str(), incident.message.as_str()), ("Error", "no: never"));
    }
}
