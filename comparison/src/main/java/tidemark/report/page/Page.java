package tidemark.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.report.CauseText;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.runfolder.Layout;

/**
 * Writes a run's {@code report.html}. Users' text reaches it only as JSON, which its scripts only ever put in text nodes.
 *
 * <p>A file cannot fetch another, but it can load a script again and again. So a page that has followed a live run keeps
 * loading a beacon, which tells it of each step, of the next run, and by falling silent that the run was killed.
 */
public final class Page implements AutoCloseable {
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";
    private static final List<String> SCRIPTS = Stream.of(
                    "base",
                    "address",
                    "text",
                    "follow",
                    "stepper",
                    "overview",
                    "timeline/marks",
                    "timeline/axes",
                    "timeline/watermarks",
                    "timeline/rows",
                    "timeline/records",
                    "timeline/panel",
                    "timeline/section")
            .map(name -> name + ".js")
            .toList();
    private static final Pattern SLOT_EDGE = Pattern.compile("\\{\\{|}}");
    private static final Duration BETWEEN_BEATS = Duration.ofSeconds(2);

    private record Beacon(String run, int version, long beat) {}

    private record Shown(
            String run, int version, @JsonUnwrapped Object content) {}

    private final Layout layout;
    private final String run = UUID.randomUUID().toString();
    private @Nullable ScheduledExecutorService pulse;
    private int version;
    private long beats;

    public Page(Layout layout) {
        this.layout = layout;
    }

    /** The introduction is a title and what follows it, above the verdict. */
    public void write(Report report, String... introduction) throws IOException {
        write(
                PageData.of(report, false, List.of(introduction)),
                report.jobReport().scripts(),
                report.messages());
    }

    /** The page follows the run until this is closed. */
    public void writeLive(Report report) throws IOException {
        if (pulse == null) {
            pulse = Executors.newSingleThreadScheduledExecutor();
            Future<?> unused = pulse.scheduleWithFixedDelay(
                    this::beatIfPossible, BETWEEN_BEATS.toMillis(), BETWEEN_BEATS.toMillis(), TimeUnit.MILLISECONDS);
        }
        write(PageData.of(report, true, List.of()), report.jobReport().scripts(), report.messages());
    }

    public void writeFailure(String cause, CauseText causes) throws IOException {
        Messages messages = causes.messages();
        write(
                new PageData.Failure(
                        messages.get("verdict.unknown"),
                        messages.reason(cause),
                        causes.told(),
                        messages.startingWith("page.", "cause.lead")),
                List.of(),
                messages);
    }

    private synchronized void write(Object content, List<String> ofJob, Messages messages) throws IOException {
        String data = json(new Shown(run, ++version, content));
        if (pulse != null) {
            Disk.replace(
                    layout.pageUpdate(),
                    text -> text.append("page.show(").append(data).append(");\n"));
        }
        List<String> scripts = new ArrayList<>(SCRIPTS);
        ofJob.forEach(name -> scripts.add("/tidemark/" + name));
        scripts.add("code.js");
        fill(
                "page.html",
                Map.of(
                        "language",
                        messages.locale().getLanguage(),
                        "style",
                        style(),
                        "d3",
                        resource(D3),
                        "scripts",
                        scripts.stream().map(Page::resource).collect(Collectors.joining("\n")),
                        "data",
                        data),
                layout.page());
        beat();
    }

    private synchronized void beat() throws IOException {
        Disk.replace(
                layout.pageBeacon(),
                text -> text.append("page.hear(")
                        .append(json(new Beacon(run, version, beats++)))
                        .append(");\n"));
    }

    private synchronized void beatIfPossible() {
        try {
            if (!requireNonNull(pulse).isShutdown()) {
                beat();
            }
        } catch (IOException diskFull) {
            // The run's own next write tells of it.
        }
    }

    @Override
    public synchronized void close() {
        if (pulse != null) {
            pulse.shutdown();
        }
    }

    /** Without "<", nothing in it can end its script element. */
    static String json(Object data) throws IOException {
        return Json.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(data)
                .replace("<", "\\u003c");
    }

    static void fill(String template, Map<String, String> slots, Path file) throws IOException {
        String[] parts = SLOT_EDGE.split(resource(template), -1);
        Disk.replace(file, text -> {
            for (int at = 0; at < parts.length; at++) {
                text.write(at % 2 == 0 ? parts[at] : requireNonNull(slots.get(parts[at])));
            }
        });
    }

    static String style() {
        return Stream.of("page.css", "charts.css", "narrow.css")
                .map(Page::resource)
                .collect(Collectors.joining());
    }

    static String resource(String name) {
        try (InputStream bytes = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
