package tidemark.logs.intake;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import tidemark.intake.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.text.Refusal;

/** Lines in which a user's regular expression finds the named groups. */
public final class PatternLogLines implements LogLines {
    private final Pattern pattern;
    private final boolean hasLatency;
    private final boolean hasSeconds;

    public PatternLogLines(String expression) {
        String java = expression.replace("(?P<", "(?<");
        try {
            pattern = Pattern.compile(java);
        } catch (PatternSyntaxException malformed) {
            throw new Refusal(
                    "--pattern is not a regular expression: " + malformed.getDescription() + " at character "
                            + (malformed.getIndex() + 1) + ". Its groups are named time, endpoint, status and latency.",
                    malformed);
        }
        for (String group : List.of("time", "endpoint", "status")) {
            if (!java.contains("(?<" + group + ">")) {
                throw new Refusal(
                        "--pattern has no group (?<" + group + ">…). It needs time, endpoint and status, and may"
                                + " have latency (in milliseconds) or seconds.");
            }
        }
        hasLatency = java.contains("(?<latency>");
        hasSeconds = java.contains("(?<seconds>");
    }

    @Override
    public String toRecord(String line) throws Unreadable {
        Matcher groups = pattern.matcher(line);
        if (!groups.find()) {
            throw new Unreadable("--pattern does not match");
        }
        Integer latency = hasLatency
                ? LogLines.latency(groups.group("latency"), 0)
                : hasSeconds ? LogLines.latency(groups.group("seconds"), 3) : null;
        return LogFormat.write(
                LogLines.request(text(groups, "time"), text(groups, "endpoint"), text(groups, "status"), latency));
    }

    private static String text(Matcher groups, String name) {
        return Objects.requireNonNullElse(groups.group(name), "");
    }
}
