package tidemark.course.logs.report;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;
import tidemark.notation.Times;
import tidemark.report.TextTable;

/** Event times for people: no date on the run's own day, and no milliseconds when there are none. */
public record TimeText(String day) {
    private static final int DATE_LENGTH = "2024-01-15".length();

    /** A run of several days has no day of its own. A few strays do not make it one of those. */
    public static TimeText of(List<WindowRow> windows) {
        Map<String, Long> days = windows.stream()
                .collect(Collectors.groupingBy(row -> dateOf(row.key().start()), Collectors.counting()));
        return new TimeText(days.entrySet().stream()
                .filter(day -> 4 * day.getValue() >= 3L * windows.size() - 2)
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder())
                .orElse(""));
    }

    public String time(long time) {
        String date = dateOf(time);
        return date.equals(day) ? clock(time) : date + " " + clock(time);
    }

    /** A watermark that has not moved yet is a dash. */
    public String watermark(@Nullable Long time) {
        return time == null || time == Times.FIRST ? "–" : time(time);
    }

    /** Both dates are shown whenever they differ. */
    public String span(WindowKey window) {
        boolean oneDay = dateOf(window.end()).equals(dateOf(window.start()));
        String start = oneDay ? time(window.start()) : dateOf(window.start()) + " " + clock(window.start());
        String end = (oneDay ? "" : dateOf(window.end()) + " ") + clock(window.end());
        boolean minutes = window.start() % 60_000 == 0 && window.end() % 60_000 == 0;
        return minutes ? start.replaceFirst(":00$", "") + "–" + end.replaceFirst(":00$", "") : start + "–" + end;
    }

    public String window(WindowKey window) {
        return TextTable.clip(window.endpoint()) + " " + span(window);
    }

    private static String dateOf(long time) {
        return LocalDate.ofEpochDay(Math.floorDiv(time, Duration.ofDays(1).toMillis()))
                .toString();
    }

    private static String clock(long time) {
        String iso = Times.iso(time);
        return iso.substring(DATE_LENGTH + 1, iso.length() - (time % 1_000 == 0 ? ".000Z" : "Z").length());
    }
}
