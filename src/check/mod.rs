//! One run of `check`, from options to a report.
