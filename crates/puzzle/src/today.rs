//! Today's date, where the user is.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Date;

/// What C libraries assume of a `TZ` such as `EST5EDT`, which does not say when summer time is.
const USUAL_SUMMER: &str = "M3.2.0,M11.1.0";

/// Today in local time, or in UTC if that is unknown. Looking up the time zone takes a while, so
/// call it only when needed.
pub fn today() -> Date {
    local_day().unwrap_or_else(|in_utc| in_utc)
}

/// Today in local time. If the time zone cannot be read, the error is today in UTC.
pub fn local_day() -> Result<Date, Date> {
    let day_in = |zone: TimeZone| zone.to_datetime(Timestamp::now()).date();
    let zone = TimeZone::try_system().ok().or_else(|| match std::env::var_os("TZ") {
        Some(name) => TimeZone::posix(&format!("{},{USUAL_SUMMER}", name.to_str()?)).ok(),
        // A Unix system that names no zone keeps UTC.
        None => cfg!(unix).then_some(TimeZone::UTC),
    });
    zone.map(day_in).ok_or_else(|| day_in(TimeZone::UTC))
}
