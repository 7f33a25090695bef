//! Renders self-contained pages from MiniJinja templates, which escape every value.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

/// Renders a template that starts with `{% extends "page.html" %}` and fills the blocks `title`
/// and `body`, and perhaps `style` and `script`. `style.css` lists the classes that it may use,
/// and the filter `thousands` groups digits.
///
/// Each of `parts` is a name and a text for `{% include %}` or `{% import %}`.
///
/// # Panics
///
/// If a template is wrong, or names a value that `context` lacks.
pub fn render(template: &str, parts: &[(&str, &str)], context: &impl Serialize) -> String {
    let shared =
        [("page.html", include_str!("page.html")), ("style.css", include_str!("style.css"))];
    let render = || {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.add_filter("thousands", crate::thousands);
        for (name, text) in shared.iter().chain(parts) {
            environment.add_template(name, text)?;
        }
        environment.render_named_str("report.html", template, Serde(context))
    };
    render().unwrap_or_else(|error| panic!("a page's template is wrong: {error:#}"))
}

/// JSON that cannot end the `<script>` around it. A template inserts it with the filter `safe`.
pub fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a page's data is plain").replace('<', r"\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text() {
        let name = "</script><b>";
        let template = r#"{% extends "page.html" %}{% block title %}{{ name }}{% endblock %}
            {% block body %}{{ name }} {{ count|thousands }} {{ data|safe }}{% endblock %}"#;
        let context =
            serde_json::json!({ "name": name, "count": 1234, "data": script_json(&name) });
        let page = render(template, &[], &context);
        assert!(page.contains(r#"&lt;b&gt; 1,234 "\u003c/script>\u003cb>""#), "{page}");
        assert!(!page.contains("<b>"));
    }
}
