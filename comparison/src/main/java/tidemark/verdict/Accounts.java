package tidemark.verdict;

import java.util.List;
import java.util.Objects;
import tidemark.format.Times;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.result.BoroughRow;
import tidemark.result.Results;
import tidemark.result.WindowRow;

/**
 * Where one side's records went. No engine counts the lines it drops, so {@code lost} is what remains: records read
 * times windows per record, less those in closed and open windows. For trips, it is the trips in no borough.
 */
public record Accounts(
        long read, long closedWindows, long inClosedWindows, long openWindows, long inOpenWindows, long lost) {
    public static Accounts of(Settings settings, Results results) {
        long read = results.read();
        if (settings.job() == Job.TRIPS) {
            return new Accounts(
                    read,
                    0,
                    0,
                    0,
                    0,
                    read
                            - results.lastTable().stream()
                                    .mapToLong(BoroughRow::trips)
                                    .sum());
        }
        List<WindowRow> open = openWindows(settings, results);
        List<WindowRow> all = results.windows();
        long inOpen = open.stream().mapToLong(WindowRow::requests).sum();
        long inAll = all.stream().mapToLong(WindowRow::requests).sum();
        return new Accounts(
                read,
                all.size() - open.size(),
                inAll - inOpen,
                open.size(),
                inOpen,
                read * settings.window().windowsPerRecord() - inAll);
    }

    /** In update mode, the windows that the watermark has not reached. In complete mode, all. */
    public static List<WindowRow> openWindows(Settings settings, Results results) {
        if (settings.appendsWindows()) {
            return results.open();
        }
        long watermark = settings.mode() == Mode.COMPLETE
                ? Times.FIRST
                : Objects.requireNonNullElse(results.watermark(), Times.FIRST);
        return results.windows().stream()
                .filter(row -> row.key().end() > watermark)
                .toList();
    }
}
