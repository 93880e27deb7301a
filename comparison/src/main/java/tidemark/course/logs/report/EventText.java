package tidemark.course.logs.report;

import java.util.ArrayList;
import java.util.List;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.logs.LogLines;
import tidemark.intake.logs.Unit;
import tidemark.logs.Request;

/** An event as a scenario writes it: {@code TIME [ENDPOINT [STATUS [LATENCY]]]}, and then {@code @PARTITION} if there are any. */
public final class EventText {
    public static final String DAY = "2024-01-15";

    private static final List<String> DEFAULTS = List.of("", "/", "200", "100");

    private EventText() {}

    public static Request parse(String text) throws Unreadable {
        List<String> words = new ArrayList<>(List.of(
                text.strip().replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) ", "$1T").split("\\s+", -1)));
        if (words.size() > DEFAULTS.size()) {
            throw new Refusal("'" + text
                    + "' has more than TIME ENDPOINT STATUS LATENCY. Is a comma missing between two events?");
        }
        words.addAll(DEFAULTS.subList(words.size(), DEFAULTS.size()));
        if (words.get(1).matches("\\d\\d?:\\d\\d.*|\\d{3}")) {
            throw new Refusal(
                    "'" + words.get(1) + "' stands where the endpoint goes. An event is TIME [ENDPOINT [STATUS "
                            + "[LATENCY]]], and events are separated by commas.");
        }
        Integer latency = Unit.LATENCY.millis(words.get(3), true);
        if (latency == null && !words.get(3).equals("-")) {
            throw new Refusal(
                    "The latency '" + words.get(3) + "' is not a number from 0 to 999999999 ms, nor - for none.");
        }
        return LogLines.request(time(words.get(0)), words.get(1), words.get(2), latency);
    }

    public static long time(String text) {
        try {
            return Timestamps.parse(text.matches("\\d\\d?:.*") ? DAY + "T" + text : text);
        } catch (Unreadable malformed) {
            throw new Refusal(
                    "'" + text + "' is not a time like 08:01:05, 08:01:05.250 or 2024-01-15T08:01:05, in the years"
                            + " 1970 to 9998.",
                    malformed);
        }
    }

    /** Leaves out the fields at the end that have their default. */
    public static String format(Request request, String partition) {
        List<String> words = new ArrayList<>(List.of(
                new TimeText(DAY).time(request.time()).replace(' ', 'T'),
                request.endpoint(),
                Integer.toString(request.status()),
                request.latency() == null ? "-" : request.latency().toString()));
        while (words.get(words.size() - 1).equals(DEFAULTS.get(words.size() - 1))) {
            words.remove(words.size() - 1);
        }
        return String.join(" ", words) + (partition.isEmpty() ? "" : (words.size() > 1 ? " @" : "@") + partition);
    }
}
