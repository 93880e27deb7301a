package tidemark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;
import static tidemark.Fixtures.shared;
import static tidemark.WarmSides.agreed;
import static tidemark.WarmSides.jobReport;
import static tidemark.WarmSides.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.course.logs.explain.Trace;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.course.trips.ZoneFile;
import tidemark.intake.Batching;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.job.Side;
import tidemark.logs.LogFormat;
import tidemark.logs.LogStream;
import tidemark.logs.Request;
import tidemark.report.Report;
import tidemark.rows.Row;
import tidemark.trips.TripStream;
import tidemark.verdict.Status;

/** The real engines, on the course's streams, on users' files and on awkward ones. */
class EnginesTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void theCoursesLogsGiveTheCoursesWindowsWhateverTheFilesDates() throws IOException {
        List<Path> files = Disk.visible(Fixtures.copy(Disk.visible(shared("course/logs")), folder.resolve("in")));
        for (int file = 0; file < files.size(); file++) {
            Files.setLastModifiedTime(
                    files.get(file), FileTime.from(Instant.now().minus(Duration.ofDays(file))));
        }

        Report outcome = agreed(SIDES.logs(out(), folder.resolve("in"), Map.of()));

        for (Side side : Side.ALL) {
            assertThat(out().resolve(side + "/windows.csv"))
                    .hasSameBinaryContentAs(shared("course/expected/windows.csv"));
            assertThat(jobReport(outcome).windows(side).accounts())
                    .isEqualTo(new Windows.Accounts(67L, 155, 15, 10_769, 1_164));
            assertThat(out().resolve(side + "/history.csv")).hasSameBinaryContentAs(out().resolve("spark/history.csv"));
        }
        assertThat(jobReport(outcome).windows(Side.SPARK).droppedRows()).isEqualTo(50);
        assertThat(jobReport(outcome).overview().lead())
                .containsExactly("4 alerts: the error rate is above 10% on /payment, 08:22–08:26.");
    }

    @Test
    void theCoursesTripsGiveTheCoursesTables() throws IOException {
        agreed(SIDES.trips(out(), shared("course/courses"), shared("course/taxi_zone_lookup.csv")));

        for (Side side : Side.ALL) {
            assertThat(out().resolve(side + "/boroughs.csv"))
                    .hasSameBinaryContentAs(shared("course/expected/boroughs.csv"));
        }
    }

    @Test
    void onTheNativeClockEveryDifferenceIsExplained() throws IOException {
        Report outcome = SIDES.logs(out(), shared("course/logs"), Map.of("clock", "native"));

        assertThat(outcome.verdict().status()).isEqualTo(Status.DIFFER);
        assertThat(Side.ALL.stream()
                        .map(side -> jobReport(outcome).windows(side).accounts())
                        .map(each -> each.late() + " " + each.closedWindows()))
                .containsExactly("67 155", "182 139", "182 139");
        assertThat(Trace.differingWindows(jobReport(outcome).traces())).isEqualTo(74);
        assertThat(jobReport(outcome).traces()).noneMatch(Trace::unexplained);
        assertThat(Side.ALL.stream()
                        .map(side -> jobReport(outcome).windows(side).alerts().keySet())
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"tumbling:1m, append", "sliding:3m/1m, update", "session:10s, append"})
    void onASimulatedStreamEachSideEqualsTheModelOnItsOwnClock(String window, String mode) throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(3, 200), 12);
        Report report = SIDES.logs(out(), input, Map.of("clock", "native", "window", window, "mode", mode));

        assertThat(Side.ALL).allMatch(report.outcome()::equalsModel);
        assertThat(jobReport(report).traces()).isNotEmpty().noneMatch(Trace::unexplained);
    }

    @Test
    void onTheTextbookClockFlinkStraysAndSparkDoesNot() throws IOException {
        Report outcome = SIDES.logs(
                out(),
                Fixtures.simulate(folder.resolve("in"), new LogStream(1, 4_000), 30),
                Map.of("clock", "textbook"));

        assertThat(outcome.outcome().equalsModel(Side.SPARK)).isTrue();
        assertThat(outcome.outcome().equalsModel(Side.FLINK_DATASTREAM)).isFalse();
        assertThat(outcome.outcome().history(Side.FLINK_TABLE).read()).isEqualTo(120_000);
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
        Report report = agreed(SIDES.logs(out(), shared("course/logs"), Map.of("window", window, "mode", mode)));
        Windows.Accounts accounts = jobReport(report).windows(Side.FLINK_TABLE).accounts();

        assertThat(List.of(accounts.closedWindows(), accounts.openWindows(), accounts.late()))
                .containsExactly(closed, open, late);
    }

    @Test
    void theCoursesQuestionsHaveTheAnswersThatTheDocsGive() throws IOException {
        Report patient = agreed(SIDES.logs(out(), shared("course/logs"), Map.of("watermark", "10m")));
        assertThat(jobReport(patient).shown().accounts().late()).isZero();
        assertThat(jobReport(patient).shown().alerts()).isEmpty();

        String pooling = "^(?<time>\\S+).*endpoint=(?<endpoint>/)\\S* status=(?<status>\\d+)";
        Plan pooled = WarmSides.plan(
                Map.of("window", "sliding:5m/1m", "mode", "complete"), shared("course/logs"), pooling, null);
        assertThat(jobReport(agreed(SIDES.compare(out(), pooled))).shown().all().stream()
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

        Report outcome = agreed(SIDES.compare(
                out(),
                WarmSides.plan(
                        Map.of("watermark", watermark),
                        folder.resolve("in"),
                        null,
                        new Batching.ByFiles(filesPerBatch))));

        assertThat(jobReport(outcome).shown().closed()).anyMatch(row -> row.requests() > lines / 3);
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
        Path out = folder.resolve("ré sultats 08:00 [1] {a,b} 100% #*?");

        Report outcome = agreed(SIDES.compare(
                out, WarmSides.plan(Map.of("window", window, "mode", mode), input, null, new Batching.ByLines(9))));

        assertThat(outcome.outcome().recording().schedule().rejected()).isEqualTo(1);
        assertThat(jobReport(outcome).shown().all())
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

        Report outcome = agreed(SIDES.trips(folder.resolve("ré sultats 08:00 [1] 100% #"), trips, zones));

        assertThat(table(outcome))
                .containsExactly(
                        Row.of("=N/A", 3, new BigDecimal("-4.70")), Row.of("Île, \"nord\"", 1, new BigDecimal("0.00")));
        assertThat(Fixtures.summary(outcome.outcome().recording().layout().root())
                        .at("/sides/spark/unmatched")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void theStateOfTripsDoesNotGrowWithTheTrips() throws IOException {
        agreed(SIDES.trips(
                folder.resolve("few"), Fixtures.simulate(folder.resolve("a"), new TripStream(1, 1_000, 2), 2), null));
        agreed(SIDES.trips(
                folder.resolve("many"), Fixtures.simulate(folder.resolve("b"), new TripStream(1, 30_000, 2), 2), null));

        for (Side side : Side.ALL) {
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
        List<Row> table = table(agreed(SIDES.trips(out(), shared("real/" + file), shared("real/" + zones))));

        assertThat(table).contains(Row.of("Manhattan", inManhattan, ofManhattan));
        assertThat(table.stream().mapToLong(row -> (Long) row.get(1)).sum()).isEqualTo(trips);
        assertThat(table.stream().map(row -> (BigDecimal) row.get(2)).reduce(BigDecimal::add))
                .hasValue(revenue);
        assertThat(ZoneFile.read(shared("real/" + zones), Reading.USUAL).list()).hasSize(265);
    }

    @ParameterizedTest
    @CsvSource({"apache_combined.log, 3, 5458, 3, 3", "nginx_incident.log, 2294, 400, 28, 26"})
    void realAccessLogs(String file, long errors, int windows, long above, int alerts) throws IOException {
        Windows results = jobReport(agreed(SIDES.logs(out(), shared("real/" + file), Map.of())))
                .shown();

        assertThat(WindowRow.sum(results.all(), WindowRow::requests)).isEqualTo(10_000);
        assertThat(WindowRow.sum(results.all(), WindowRow::errors)).isEqualTo(errors);
        assertThat(results.all())
                .hasSize(windows)
                .filteredOn(row -> 10 * row.errors() > row.requests())
                .hasSize((int) above);
        assertThat(results.alerts()).hasSize(alerts);
    }

    @Test
    void realDisorderAgreesOnTheSharedClockAndIsExplainedOnTheNativeOne() throws IOException {
        Function<String, Plan> on = clock -> WarmSides.plan(
                Map.of("watermark", "10s", "clock", clock), shared("real/heroku_router.log"), null, null);

        assertThat(jobReport(agreed(SIDES.compare(out(), on.apply("shared"))))
                        .shown()
                        .read())
                .isEqualTo(11_865);
        assertThat(jobReport(SIDES.compare(out(), on.apply("native"))).traces())
                .isNotEmpty()
                .noneMatch(Trace::unexplained);
        assertThat(Files.size(out().resolve("report.html"))).isLessThan(5_000_000);
    }

    private long checkpointBytes(String run, Side side) throws IOException {
        return Fixtures.snapshot(folder.resolve(run).resolve(side + "/checkpoint")).values().stream()
                .mapToLong(Fingerprint::bytes)
                .sum();
    }

    private Path out() {
        return folder.resolve("out");
    }

    /** Window n holds the latencies 1 to n, and one request with none. */
    @Test
    void p95IsTheValueOfRankCeilingOfNinetyFivePercentOnEverySide() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int size = 0; size <= 61; size++) {
            for (int latency = 0; latency <= size; latency++) {
                lines.add(LogFormat.write(new Request((size + 1) * 60_000L, "/", 200, latency == 0 ? null : latency)));
            }
        }

        Report report =
                agreed(SIDES.logs(folder.resolve("out"), Files.write(folder.resolve("p95.log"), lines), Map.of()));

        assertThat(WindowRow.of(report.outcome().history(Side.SPARK).result()))
                .hasSize(62)
                .allSatisfy(window -> {
                    long size = window.requests() - 1;
                    assertThat(window.p95()).isEqualTo(size == 0 ? null : (int) Math.ceil(size * 95 / 100.0));
                });
    }
}
