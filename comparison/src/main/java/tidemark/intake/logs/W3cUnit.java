package tidemark.intake.logs;

import java.util.regex.Pattern;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Unreadable;

/**
 * W3C's {@code time-taken}. The standard has it in seconds, which servers write with decimals. IIS writes whole
 * milliseconds, and some versions of Tomcat whole seconds.
 *
 * @param decimals whether any of the file's first latencies has them
 */
record W3cUnit(String software, boolean decimals) implements UnitRule {
    private static final Pattern WHOLE = Pattern.compile("[1-9]\\d*+");

    @Override
    public UnitRule fittedTo(FirstLines first) {
        return new W3cUnit(first.software(), first.latencies().stream().anyMatch(latency -> latency.contains(".")));
    }

    @Override
    public Unit of(String latency) {
        if (decimals || !WHOLE.matcher(latency).matches() || software.contains("Tomcat")) {
            return Unit.SECONDS;
        }
        if (software.isEmpty() || software.contains("Microsoft") || software.contains("IIS")) {
            return Unit.LATENCY;
        }
        throw new Refusal("the time-taken " + Unreadable.quote(latency) + " of " + Unreadable.quote(software)
                + " could be seconds or milliseconds. Read the file with --pattern, and name that group"
                + " (?<seconds>…) or, for milliseconds, (?<latency>…).");
    }
}
