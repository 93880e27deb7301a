package tidemark.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.explain.Trace;
import tidemark.format.Disk;
import tidemark.format.Fingerprint;
import tidemark.intake.Batching;
import tidemark.intake.ZoneFile;
import tidemark.job.Side;
import tidemark.report.Headline;
import tidemark.report.Messages;
import tidemark.result.Alert;
import tidemark.result.BoroughRow;
import tidemark.result.Results;
import tidemark.result.WindowRow;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.simulator.LogStream;
import tidemark.simulator.TripStream;
import tidemark.verdict.Accounts;
import tidemark.verdict.Status;

/** The real engines, on the course's streams, on users' files and on awkward ones. */
class EnginesTest {
    @RegisterExtension
    static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void theCoursesLogsGiveTheCoursesWindowsWhateverTheFilesDates() throws IOException {
        List<Path> files = Disk.visible(Fixtures.copy(Disk.visible(shared("course/logs")), folder.resolve("in")));
        for (int file = 0; file < files.size(); file++) {
            Files.setLastModifiedTime(
                    files.get(file), FileTime.from(Instant.now().minus(Duration.ofDays(file))));
        }

        Outcome outcome = agreed(SIDES.logs(out(), folder.resolve("in"), Map.of()));

        for (Side side : Side.values()) {
            assertThat(out().resolve(side + "/windows.csv"))
                    .hasSameBinaryContentAs(shared("course/expected/windows.csv"));
            assertThat(outcome.accounts(side)).isEqualTo(new Accounts(12_000, 155, 10_769, 15, 1_164, 67));
        }
        assertThat(outcome.sparkDroppedRows()).hasValue(50);
        assertThat(new Headline(outcome, new Messages(Messages.Language.EN)).alerts())
                .isEqualTo("4 alerts: the error rate is above 10% on /payment, 08:22–08:26.");
    }

    @Test
    void theCoursesTripsGiveTheCoursesTables() throws IOException {
        agreed(SIDES.trips(out(), shared("course/courses"), shared("course/taxi_zone_lookup.csv")));

        for (Side side : Side.values()) {
            assertThat(out().resolve(side + "/boroughs.csv"))
                    .hasSameBinaryContentAs(shared("course/expected/boroughs.csv"));
        }
    }

    @Test
    void onTheNativeClockEveryDifferenceIsExplained() throws IOException {
        Outcome outcome = SIDES.logs(out(), shared("course/logs"), Map.of("clock", "native"));

        assertThat(outcome.verdict().status()).isEqualTo(Status.DIFFER);
        assertThat(Stream.of(Side.values())
                        .map(outcome::accounts)
                        .map(each -> each.lost() + " " + each.closedWindows()))
                .containsExactly("67 155", "182 139", "182 139");
        assertThat(Trace.differingWindows(outcome.traces())).isEqualTo(74);
        assertThat(outcome.traces()).noneMatch(Trace::unexplained);
        assertThat(outcome.results().values().stream()
                        .map(results ->
                                results.alerts().stream().map(Alert::key).toList())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void onTheTextbookClockFlinkStraysAndSparkDoesNot() throws IOException {
        Outcome outcome = SIDES.logs(
                out(),
                Fixtures.simulate(folder.resolve("in"), new LogStream(1, 4_000), 30),
                Map.of("clock", "textbook"));

        assertThat(outcome.faults(Side.SPARK)).isEmpty();
        assertThat(outcome.faults(Side.FLINK_DATASTREAM)).isNotEmpty();
        assertThat(outcome.accounts(Side.FLINK_TABLE).read()).isEqualTo(120_000);
    }

    @ParameterizedTest
    @CsvSource({
        "sliding:5m/1m, append, 167, 35, 137",
        "session:10s, append, 63, 7, 72",
        "tumbling:1m, update, 155, 15, 67",
        "tumbling:1m, complete, 0, 171, 0",
        "sliding:5m/1m, update, 167, 35, 137"
    })
    void everyWindowAndModeAgreesOnTheCoursesLogs(String window, String mode, long closed, long open, long late)
            throws IOException {
        Accounts accounts = agreed(SIDES.logs(out(), shared("course/logs"), Map.of("window", window, "mode", mode)))
                .accounts(Side.FLINK_TABLE);

        assertThat(List.of(accounts.closedWindows(), accounts.openWindows(), accounts.lost()))
                .containsExactly(closed, open, late);
    }

    @Test
    void theCoursesQuestionsHaveTheAnswersThatTheDocsGive() throws IOException {
        Outcome patient = agreed(SIDES.logs(out(), shared("course/logs"), Map.of("watermark", "10m")));
        assertThat(patient.accounts(Side.SPARK).lost()).isZero();
        assertThat(patient.shown().alerts()).isEmpty();

        String pooling = "^(?<time>\\S+).*endpoint=(?<endpoint>/)\\S* status=(?<status>\\d+)";
        Plan pooled = WarmSides.plan(
                Map.of("window", "sliding:5m/1m", "mode", "complete"), shared("course/logs"), null, pooling, null);
        assertThat(agreed(SIDES.compare(out(), pooled)).shown().windows().stream()
                        .mapToLong(row -> Math.round(1_000.0 * row.errors() / row.requests()))
                        .max())
                .hasValue(62);
    }

    @ParameterizedTest
    @CsvSource({"2, 0s, 1, 150", "3, 45s, 4, 40", "4, 1m, 2, 30000"})
    void otherSeedsWatermarksAndBatchesAgreeWithUnevenAndEmptyFiles(
            long seed, String watermark, int filesPerBatch, int lines) throws IOException {
        List<Path> files = Disk.visible(Fixtures.simulate(folder.resolve("in"), new LogStream(seed, lines), 9));
        Files.write(files.get(1), Files.readAllLines(files.get(1)).subList(0, 3));
        Files.writeString(files.get(2), "");
        Files.writeString(files.get(3), "");

        Outcome outcome = agreed(SIDES.compare(
                out(),
                WarmSides.plan(
                        Map.of("watermark", watermark),
                        folder.resolve("in"),
                        null,
                        null,
                        new Batching.ByFiles(filesPerBatch))));

        assertThat(outcome.shown().closed()).anyMatch(row -> row.requests() > lines / 3);
    }

    @ParameterizedTest
    @CsvSource({"tumbling:1m, append", "session:1d, append", "sliding:6h/1m, append", "tumbling:365d, update"})
    void oddTextTimesAndPathsAgree(String window, String mode) throws IOException {
        Path input = Files.write(
                folder.resolve("odd.log"),
                List.of(
                        "1970-01-01T00:00:00.000 INFO  endpoint=/first status=200 latency_ms=0",
                        "::1 - - [15/Jan/2024:08:00:00 +0000] \"GET /a b status=404 latency_ms=1 HTTP/1.1\" 200 1",
                        logLine("08:00:01", "=SUM(1;\"2\",3)", 500),
                        logLine("08:00:02", "/é😀'; DROP TABLE t", 999),
                        logLine("08:00:03", "/\uFB01\u001B[2J", 99),
                        "2024-01-15T08:00:04.000 INFO  endpoint=/no-latency status=200",
                        "not a line from 2099-01-01T00:00:00.000",
                        "2024-01-15T08:00:05.000 INFO  endpoint=/slow status=200 latency_ms=999999999 zone=1",
                        "9998-12-31T23:59:59.999 INFO  endpoint=/last status=200 latency_ms=1",
                        logLine("08:00:06", "/late", 200),
                        logLine("08:00:07", "/late", 200)));
        Path out = folder.resolve("ré sultats [1] {a,b} 100% #*?");

        Outcome outcome = agreed(SIDES.compare(
                out,
                WarmSides.plan(Map.of("window", window, "mode", mode), input, null, null, new Batching.ByLines(9))));

        assertThat(outcome.recording().schedule().rejected()).isEqualTo(1);
        assertThat(outcome.shown().windows())
                .filteredOn(row -> row.key().endpoint().equals("/no-latency"))
                .isNotEmpty()
                .allMatch(row -> row.p95() == null);
    }

    @Test
    void tripsInNoZoneAreUnmatchedAndAMissingAmountAddsNothing() throws IOException {
        Path zones =
                Files.writeString(folder.resolve("zones.csv"), "LocationID,Borough\n1,=N/A\n2,\"Île, \"\"nord\"\"\"\n");
        Path trips = Files.writeString(
                folder.resolve("trips.csv"), "PULocationID,total_amount\n1,0.10\n1,0.20\n1,-5\n2,\n3,9\n,9\n");

        Outcome outcome = agreed(SIDES.trips(folder.resolve("ré sultats [1] 100% #"), trips, zones));

        assertThat(outcome.shown().lastTable())
                .containsExactly(
                        new BoroughRow("=N/A", 3, new BigDecimal("-4.70")),
                        new BoroughRow("Île, \"nord\"", 1, BigDecimal.ZERO));
        assertThat(outcome.accounts(Side.SPARK).lost()).isEqualTo(2);
    }

    @Test
    void theStateOfTripsDoesNotGrowWithTheTrips() throws IOException {
        agreed(SIDES.trips(
                folder.resolve("few"), Fixtures.simulate(folder.resolve("a"), new TripStream(1, 1_000, 2), 2), null));
        agreed(SIDES.trips(
                folder.resolve("many"), Fixtures.simulate(folder.resolve("b"), new TripStream(1, 30_000, 2), 2), null));

        for (Side side : Side.values()) {
            assertThat(checkpointBytes("many", side)).isLessThan(checkpointBytes("few", side) + 2_000);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "yellow_2025-02.parquet, zones_current.csv, 5000, 125524.09, 4384, 95296.07",
        "yellow_2017_opendata.csv, zones_current.csv, 22699, 370232.09, 20602, 294787.58",
        "yellow_2025-02.parquet, zones_old_crlf.csv, 5000, 125524.09, 4384, 95296.07"
    })
    void realTrips(String file, String zones, long trips, BigDecimal revenue, long inManhattan, BigDecimal ofManhattan)
            throws IOException {
        List<BoroughRow> table = agreed(SIDES.trips(out(), shared("real/" + file), shared("real/" + zones)))
                .shown()
                .lastTable();

        assertThat(table).contains(new BoroughRow("Manhattan", inManhattan, ofManhattan));
        assertThat(table.stream().mapToLong(BoroughRow::trips).sum()).isEqualTo(trips);
        assertThat(table.stream().map(BoroughRow::revenue).reduce(BigDecimal::add))
                .hasValue(revenue);
        assertThat(ZoneFile.read(shared("real/" + zones)).boroughs()).hasSize(265);
    }

    @ParameterizedTest
    @CsvSource({"apache_combined.log, 3, 5458, 3, 3", "nginx_incident.log, 2294, 400, 28, 26"})
    void realAccessLogs(String file, long errors, int windows, long above, int alerts) throws IOException {
        Results results =
                agreed(SIDES.logs(out(), shared("real/" + file), Map.of())).shown();

        assertThat(Trace.sum(results.windows(), WindowRow::requests)).isEqualTo(10_000);
        assertThat(Trace.sum(results.windows(), WindowRow::errors)).isEqualTo(errors);
        assertThat(results.windows())
                .hasSize(windows)
                .filteredOn(row -> 10 * row.errors() > row.requests())
                .hasSize((int) above);
        assertThat(results.alerts()).hasSize(alerts);
    }

    @Test
    void realDisorderAgreesOnTheSharedClockAndIsExplainedOnTheNativeOne() throws IOException {
        String pattern =
                "^(?<time>\\S+) .* path=(?<endpoint>\\S+) .* service=(?<latency>\\d+)ms status=(?<status>\\d+)";
        Function<String, Plan> on = clock -> WarmSides.plan(
                Map.of("watermark", "10s", "clock", clock), shared("real/heroku_router.log"), null, pattern, null);

        assertThat(agreed(SIDES.compare(out(), on.apply("shared"))).shown().read())
                .isEqualTo(11_865);
        assertThat(SIDES.compare(out(), on.apply("native")).traces())
                .isNotEmpty()
                .noneMatch(Trace::unexplained);
        assertThat(Files.size(out().resolve(RunFolder.PAGE))).isLessThan(5_000_000);
    }

    private long checkpointBytes(String run, Side side) throws IOException {
        return Fixtures.snapshot(folder.resolve(run).resolve(side + "/checkpoint")).values().stream()
                .mapToLong(Fingerprint::bytes)
                .sum();
    }

    private Path out() {
        return folder.resolve("out");
    }

    static Outcome agreed(Outcome outcome) {
        assertThat(outcome.verdict().differences()).isEmpty();
        return outcome;
    }
}
