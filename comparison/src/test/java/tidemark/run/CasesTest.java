package tidemark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.trips.TripsExercise;
import tidemark.intake.Batching;
import tidemark.intake.files.Reading;
import tidemark.run.job.Exercise;

/** Small inputs, each of a kind of file that is easy to read wrongly. */
class CasesTest {
    private static final WarmSides SIDES = new WarmSides();

    private static final Map<String, Reading> OPTIONS = Map.of(
            "own.jsonl",
            fields(Map.of("time", "when", "endpoint", "http.route", "status", "http.code", "micros", "took_us")),
            "chatty.log",
            new Reading(
                    "^(?<time>\\S+ \\S+) INFO end (?<endpoint>\\S+) code=(?<status>\\d+) took=(?<seconds>\\S+)",
                    null,
                    "dd/MM/yyyy HH:mm:ss,SSS",
                    " end ",
                    null),
            "other-names.csv",
            fields(Map.of("zone", "pickup_location_id")),
            "fhvhv.csv",
            fields(Map.of("amount", "base_passenger_fare")));

    @TempDir
    Path out;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "latency-minus-one.log",
                "alb.log",
                "field-after-endpoint.log",
                "haproxy.log",
                "iis.log",
                "caddy.log",
                "traefik.log",
                "own.jsonl",
                "chatty.log",
                "eleven-servers",
                "logback",
                "rotated-xz"
            })
    void logsGiveTheSameWindows(String name) throws IOException {
        Exercise exercise = new LogsExercise(LogsSettings.COURSE, OPTIONS.getOrDefault(name, Reading.USUAL), null);

        WarmSides.agreed(SIDES.compare(out, WarmSides.plan(exercise, shared("cases/logs/" + name), null, false)));

        assertThat(out.resolve("spark/windows.csv")).hasSameTextualContentAs(shared("cases/logs/windows.csv"));
        assertThat(Files.readAllLines(out.resolve("rejected.csv"))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain.csv", "partitioned", "windows-1252.csv", "other-names.csv", "fhvhv.csv"})
    void tripsGiveTheSameTotals(String name) throws IOException {
        trips(shared("cases/trips/" + name), OPTIONS.getOrDefault(name, Reading.USUAL));

        assertTotals();
    }

    @Test
    void aReplayKeepsTripsWithForeignBytes(@TempDir Path replayed) throws IOException {
        Cli.run("simulate", "trips", "--from", shared("cases/trips/windows-1252.csv"), "--all", "--out", replayed)
                .expect(0);

        trips(replayed, Reading.USUAL);

        assertTotals();
    }

    @ParameterizedTest
    @CsvSource({
        "other-names.csv, --fields",
        "fhvhv.csv, base_passenger_fare",
        "one-file-renamed, one-file-renamed/",
        "stray-quotes.csv, stray-quotes.csv:3",
        "sign-inside-a-number.csv, '5€50' is not a number"
    })
    void whatWouldLoseTripsIsRefused(String name, String cause) {
        Path input = shared("cases/trips/" + name);

        assertThat(Cli.run(
                                "compare",
                                "trips",
                                "--input",
                                input,
                                "--zones",
                                shared("cases/trips/zones-folder"),
                                "--out",
                                out)
                        .expect(2)
                        .err())
                .contains(cause);
    }

    @Test
    void anExplicitBatchSizeKeepsNameOrderAndTheOverlapIsNamed() throws IOException {
        SIDES.compare(
                out,
                WarmSides.plan(
                        new LogsExercise(LogsSettings.COURSE),
                        shared("cases/logs/eleven-servers"),
                        new Batching.ByFiles(3),
                        false));

        assertThat(Fixtures.summary(out).at("/input/overlap")).hasSize(2);
        assertThat(Files.readString(out.resolve("spark/windows.csv")))
                .isNotEqualTo(Files.readString(shared("cases/logs/windows.csv")));
    }

    private void trips(Path input, Reading reading) throws IOException {
        WarmSides.agreed(SIDES.compare(
                out,
                WarmSides.plan(new TripsExercise(shared("cases/trips/zones-folder"), reading), input, null, false)));
    }

    private void assertTotals() throws IOException {
        assertThat(Files.readString(out.resolve("spark/result.csv")))
                .contains("Manhattan,4,45.00", "Queens,4,156.50", "Brooklyn,2,18.00")
                .hasLineCount(4);
    }

    private static Reading fields(Map<String, String> fields) {
        return new Reading(null, fields, null, null, null);
    }
}
