#include "core/calendar.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

static bool is_leap(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

fl_time fl_time_from_seconds(double seconds) {
    return llround(fmax(fmin(seconds * (double)FL_SECOND, (double)FL_TIME_MAX), (double)FL_TIME_MIN));
}

bool fl_civil_is_valid(const fl_civil *civil) {
    static const int month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (civil->year < 1 || civil->year > 9999 || civil->month < 1 || civil->month > 12)
        return false;
    const int last_day = month_days[civil->month - 1] + (civil->month == 2 && is_leap(civil->year));
    return civil->day >= 1 && civil->day <= last_day && civil->hour >= 0 && civil->hour < 24 &&
           civil->minute >= 0 && civil->minute < 60 && civil->second >= 0 && civil->second <= 60;
}

/* Runs for every line, where timegm would take the C library's time zone lock. */
fl_time fl_time_from_civil(const fl_civil *civil) {
    static const int days_before_month[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    enum {
        DAYS_FROM_YEAR_ONE_TO_EPOCH = 719162
    };
    const int64_t years = civil->year - 1;
    const int64_t days = years * 365 + years / 4 - years / 100 + years / 400 +
                         days_before_month[civil->month - 1] + (civil->month > 2 && is_leap(civil->year)) +
                         civil->day - 1 - DAYS_FROM_YEAR_ONE_TO_EPOCH;
    return days * FL_DAY + civil->hour * FL_HOUR + civil->minute * FL_MINUTE + civil->second * FL_SECOND +
           civil->microsecond;
}

fl_civil fl_civil_from_time(fl_time time) {
    const int64_t microsecond = (time % FL_SECOND + FL_SECOND) % FL_SECOND;
    const time_t seconds = time / FL_SECOND - (time % FL_SECOND < 0);
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return (fl_civil){parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday,   parts.tm_hour,
                      parts.tm_min,         parts.tm_sec,     (int)microsecond};
}

fl_label fl_time_label(fl_time time) {
    if (time == FL_NO_TIME)
        return (fl_label){"-"};
    const fl_civil civil = fl_civil_from_time(time);
    char fraction[16] = "";
    if (civil.microsecond % 1000 != 0)
        snprintf(fraction, sizeof fraction, ".%06d", civil.microsecond);
    else if (civil.microsecond != 0)
        snprintf(fraction, sizeof fraction, ".%03d", civil.microsecond / 1000);
    fl_label label;
    snprintf(label.text, sizeof label.text, "%04d-%02d-%02dT%02d:%02d:%02d%sZ", civil.year, civil.month,
             civil.day, civil.hour, civil.minute, civil.second, fraction);
    return label;
}

fl_label fl_duration_label(double seconds) {
    static const struct {
        double from, size;
        const char *name;
    } units[] = {{172800, 86400, "d"}, {5400, 3600, "h"}, {120, 60, "min"}, {1, 1, "s"}, {0, 1e-3, "ms"}};
    if (isnan(seconds))
        return (fl_label){"-"};
    if (seconds == 0)
        return (fl_label){"0 s"};
    size_t unit = 0;
    while (fabs(seconds) < units[unit].from)
        unit++;
    const double value = seconds / units[unit].size;
    fl_label label;
    snprintf(label.text, sizeof label.text, "%.*f %s", fabs(value) < 9.95, value, units[unit].name);
    return label;
}

fl_label fl_count_label(uint64_t count) {
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    fl_label label = {""};
    char *out = label.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return label;
}
