package tidemark.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.course.logs.model.LogViews;
import tidemark.errors.Refusal;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.verdict.Verdict;

class ScenarioFileTest {
    private static final ScenarioFile FILES = new ScenarioFile(Fixtures.LOGS);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            title: a~watermak: 2m~steps: [[08:00:00]]                | :2: 'watermak' is not a field
            title: a~watermark: 2~steps: [[08:00:00]]                | :2: '2' is not a duration
            window: session:10s~mode: update~steps: [[08:00:00]]     | :2: Session windows run in append mode only
            steps:~  - [08:00:00]~  - [08:61:00]                     | :3: '08:61:00' is not a time
            steps:~  - [08:00:00 08:00:10]                           | :2: '08:00:10' stands where the endpoint goes
            steps:~  - 08:00:00                                      | :2: a step is 'idle' or a list of events
            steps:~  - [08:00:00~  - idle                            | not valid YAML
            steps: [[08:00:00@a]]                                        | :1: '08:00:00@a' names a partition
            partitions: [a, b]~steps: [[08:00:00@c]]                     | :2: '08:00:00@c' must end in its partition: @a or @b
            partitions: [a, a]~steps: [[08:00:00@a]]                     | :1: each partition needs a name of its own
            idleness: 30s~steps: [[08:00:00]]                            | :1: '30s' is not an idleness
            steps: [idle]                                            | :1: the steps hold no event
            steps: [[08:00:00]]~expect:~  emitted: []                | :3: 'emitted' cannot be expected in append mode
            steps: [[08:00:00]]~expect:~  closed: [{requests: many}] | :3: 'many' is not a whole number
            steps: [[08:00:00]]~steps: [idle]                        | :2: 'steps' is given twice
            """)
    void aMistakeIsReportedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFileFromWindowsReadsAsACleanOne() throws IOException {
        String clean = "title: Été\nsteps:\n  - [08:00:00 /é 503 12]\n  - idle\n";

        assertThat(read("\uFEFF" + clean.strip().replace("\n", "\r\n"))).isEqualTo(read(clean));
    }

    @Test
    void anEventInWordsIsTheRowOfItsColumns() throws IOException {
        assertThat(read("steps: [[{ts: 08:00:10, endpoint: /pay, status: 503, latency: 812}]]")
                        .events())
                .isEqualTo(read("steps: [[08:00:10 /pay 503 812]]").events());
    }

    @Test
    void aScenarioSurvivesBeingWrittenAndRead() throws IOException {
        for (int run = 0; run < 50; run++) {
            Scenario made = Fixtures.randomScenario(1, run, Clock.SHARED);
            new ScenarioWriter(made).write(folder.resolve("made.yaml"));
            Scenario read = FILES.read(folder.resolve("made.yaml"));

            assertThat(read)
                    .usingRecursiveComparison()
                    .ignoringFields("steps.events.origin.file", "steps.events.origin.line")
                    .isEqualTo(made);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{requests: 1}, {start: 08:00:00}]                    | true
            [{start: 08:01:00, requests: 1}, {endpoint: /}]       | true
            [{start: 08:00:00}]                                   | false
            [{start: 08:00:00}, {start: 08:00:00}]                | false
            [{start: 08:00:00, requests: 2}, {start: 08:01:00}]   | false
            [{}, {}, {}]                                          | false
            """)
    void anExpectedListIsCompleteAndARowIsCheckedOnItsFields(String closed, boolean holds) throws IOException {
        Scenario scenario = read("steps: [[08:00:00]]\nexpect:\n  closed: " + closed);
        List<Change> rows = Stream.of("08:00:00", "08:01:00")
                .map(start -> Row.of(
                        Instant.ofEpochMilli(Fixtures.at(start)),
                        Instant.ofEpochMilli(Fixtures.at(start) + 60_000),
                        "/"))
                .map(window -> new Change(0, true, window.plus(Row.of(1, 0, 100))))
                .toList();
        Results results = new Results(new History(LogViews.COUNTS, List.of(), rows));

        assertThat(Verdict.of(scenario.job(), Map.of(Side.SPARK, results), Map.of(), scenario.terms())
                        .agrees())
                .isEqualTo(holds);
    }

    private Scenario read(String text) throws IOException {
        return FILES.read(Files.writeString(folder.resolve("test.yaml"), text));
    }
}
