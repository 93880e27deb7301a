package tidemark.intake.logs;

import java.math.BigDecimal;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Unreadable;

/**
 * Caddy's {@code duration}. Its {@code duration_format} writes seconds with up to nine decimals, whole milliseconds or
 * whole nanoseconds, and the line does not say which.
 *
 * @param ofFile null for a line among those of another format, which must tell its unit alone
 */
record CaddyUnit(@Nullable Shown ofFile) implements UnitRule {
    /** No request is served within a microsecond. */
    private static final long LEAST_NANOS = 1_000;

    /** As milliseconds, it would be nearly three hours. */
    private static final long SURELY_NANOS = 10_000_000;

    /** A timeout may be a round number of seconds. A greater one tells of a change of format within the file. */
    private static final BigDecimal MOST_WHOLE_SECONDS = BigDecimal.valueOf(60);

    private static final int DECIMALS_OF_MILLIS = 6;

    /** What some durations show. Zero shows nothing, and is what most requests for a file take in milliseconds. */
    enum Shown {
        SECONDS,
        MILLIS,
        NANOS,
        ZEROS,
        UNCLEAR;

        static Shown by(List<String> durations) {
            List<BigDecimal> numbers = durations.stream()
                    .flatMap(duration -> positive(duration).stream())
                    .toList();
            if (numbers.stream().anyMatch(number -> number.scale() > 0)) {
                long underOne = numbers.stream()
                        .filter(number -> number.compareTo(BigDecimal.ONE) < 0)
                        .count();
                boolean tooFineForMillis = numbers.stream().anyMatch(number -> number.scale() > DECIMALS_OF_MILLIS);
                return tooFineForMillis || 2 * underOne >= numbers.size() ? SECONDS : UNCLEAR;
            }
            LongSummaryStatistics whole =
                    numbers.stream().mapToLong(BigDecimal::longValue).summaryStatistics();
            if (whole.getCount() == 0) {
                return ZEROS;
            }
            return whole.getMin() < LEAST_NANOS ? MILLIS : whole.getMax() >= SURELY_NANOS ? NANOS : UNCLEAR;
        }
    }

    @Override
    public UnitRule fittedTo(FirstLines first) {
        return new CaddyUnit(Shown.by(first.latencies()));
    }

    @Override
    public Unit of(String latency) {
        BigDecimal number = positive(latency).orElse(null);
        if (number == null) {
            return Unit.SECONDS;
        }
        boolean whole = number.scale() == 0;
        return switch (ofFile == null ? Shown.by(List.of(latency)) : ofFile) {
            case SECONDS -> whole && number.compareTo(MOST_WHOLE_SECONDS) > 0 ? ask(latency) : Unit.SECONDS;
            case MILLIS -> whole ? Unit.LATENCY : ask(latency);
            case NANOS -> whole && number.longValue() >= LEAST_NANOS ? Unit.NANOS : ask(latency);
            case ZEROS ->
                whole && number.longValue() < 100 * LEAST_NANOS ? Unit.LATENCY : new CaddyUnit(null).of(latency);
            case UNCLEAR -> ask(latency);
        };
    }

    /** Empty too for a duration that is written with its unit. */
    private static Optional<BigDecimal> positive(String duration) {
        return Optional.of(duration)
                .filter(text -> Numbers.PLAIN.matcher(text).matches())
                .map(BigDecimal::new)
                .filter(number -> number.signum() > 0);
    }

    private static Unit ask(String latency) {
        throw new Refusal("the unit of Caddy's duration " + Unreadable.quote(latency)
                + " cannot be told. For milliseconds, add --only http.log.access --fields"
                + " time=ts,endpoint=request.uri,latency=duration. For the others, write seconds=duration or"
                + " nanos=duration.");
    }
}
