package tidemark.intake.formats;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.notation.Times;

/** Times as logs and spreadsheets write them. One with no offset is in UTC, or the job's zone.  */
public final class Timestamps {
    private static final Pattern ISO = Pattern.compile("(\\d{4})[-/](\\d\\d)[-/](\\d\\d)[Tt "
            + "](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)? " + "?([Zz]|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final Pattern EPOCH = Pattern.compile("(\\d{10})(|\\.\\d+|\\d{3}(?:\\d{3}|\\d{6}|\\.\\d+)?)");
    private static final DateTimeFormatter ACCESS_LOG = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("d/MMM/uuuu:HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("[ xx]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final Parser USUAL = parser(null, ZoneOffset.UTC);

    private Timestamps() {}

    public interface Parser {
        /** Any time, such as a date of birth. */
        Instant any(String text) throws Unreadable;

        /** An event time, which a watermark must be able to follow. It is cut to the millisecond. */
        default long parse(String text) throws Unreadable {
            Instant time = any(text);
            if (!Times.isEventTime(time)) {
                throw new Unreadable("the time " + Unreadable.quote(text) + " is outside the years 1970 to 9998");
            }
            return time.toEpochMilli();
        }
    }

    public static long parse(String text) throws Unreadable {
        return USUAL.parse(text);
    }

    /** Reads times in the user's format, which must tell the moment to the minute. With none, in any usual one. */
    public static Parser parser(@Nullable String format, ZoneId zone) {
        if (format == null) {
            return text -> read(
                    text,
                    time -> instant(time, zone),
                    "2024-01-15T08:22:03.120 or 15/Jan/2024:08:22:03 +0000; try --time-format");
        }
        ZonedDateTime sample = ZonedDateTime.parse("2024-11-25T20:22:00Z[UTC]");
        try {
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(format)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT)
                    .withZone(zone);
            String example = formatter.format(sample);
            if (formatter.parse(example, Instant::from).equals(sample.toInstant())) {
                return text -> read(text, time -> formatter.parse(time, Instant::from), example + " (--time-format)");
            }
        } catch (IllegalArgumentException | DateTimeException unusable) {
            // It is refused below, as one that loses part of the time is.
        }
        throw new Refusal("--time-format '" + format + "' does not tell the year, month, day, hour and minute."
                + " Write it in Java's letters, like 'dd/MM/yyyy HH:mm:ss,SSS'.");
    }

    private static Instant read(String text, Function<String, Instant> reader, String example) throws Unreadable {
        try {
            return reader.apply(text.strip());
        } catch (DateTimeException | ArithmeticException noSuchTime) {
            throw new Unreadable(Unreadable.quote(text) + " is not a time like " + example);
        }
    }

    private static Instant instant(String text, ZoneId zone) {
        Matcher iso = ISO.matcher(text);
        if (iso.matches()) {
            String offset = iso.group(8);
            return LocalDateTime.of(
                            number(iso, 1),
                            number(iso, 2),
                            number(iso, 3),
                            number(iso, 4),
                            number(iso, 5),
                            number(iso, 6))
                    .atZone(offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT)))
                    .toInstant()
                    .plusNanos(nanos(iso.group(7)));
        }
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.matches()) {
            return Instant.ofEpochSecond(Long.parseLong(epoch.group(1)))
                    .plusNanos(nanos(epoch.group(2).replace(".", "")));
        }
        return ACCESS_LOG.withZone(zone).parse(text, Instant::from);
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    private static long nanos(@Nullable String fraction) {
        return fraction == null ? 0 : Long.parseLong((fraction + "000000000").substring(0, 9));
    }
}
