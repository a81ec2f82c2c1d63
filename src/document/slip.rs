//! The mistakes in Markdown that only its parser can see.

use crate::text::named_enum;

named_enum! {
    /// The `name` of a problem node in Markdown. Where `text` is a directive's name, `target` is its `id`, if any.
    pub enum MarkdownSlip {
        /// A fence of backticks has another backtick in its first line. `text` is the directive's name.
        BacktickInTitle = "backtick_in_title",
        /// No space follows the directive's name. `text` is that name.
        GluedTitle = "glued_title",
        /// A code block with an `id` option, whose name lacks a brace or has spaces in it. `text` is that name.
        MalformedName = "malformed_name",
        /// A directive in a colon fence, without the extension `colon_fence`. `text` is its name.
        DisabledColonFence = "disabled_colon_fence",
        /// A directive in a code block that was left open. `text` is its name.
        SwallowedByCode = "swallowed_by_code",
        /// A directive in a block of HTML. `text` is its name.
        SwallowedByHtml = "swallowed_by_html",
        /// A directive that is indented by four columns or more in another block. `text` is its name.
        IndentedDirective = "indented_directive",
        /// The first line of a fence whose last line closes the directive around it.
        InnerFence = "inner_fence",
        /// A line that closes a directive, but seems meant to open a code block in it.
        EarlyClosingFence = "early_closing_fence",
        /// The fence of a directive that no line closes.
        UnclosedFence = "unclosed_fence",
        /// The blank lines that cut options off. `target` has their names.
        BlankLineInOptions = "blank_line_in_options",
        /// The name of an option that stands below text.
        OptionInBody = "option_in_body",
        /// A line of the body that seems to continue the last option.
        WrappedValue = "wrapped_value",
        /// The name of an option that a later one of that name replaces.
        ReplacedOption = "replaced_option",
        /// What follows a `#` on the line of an option. `target` is the option's name.
        CommentInValue = "comment_in_value",
        /// The line for which all options are dropped. `target` is the `id` among them.
        UnreadableOptions = "unreadable_options",
    }
}
