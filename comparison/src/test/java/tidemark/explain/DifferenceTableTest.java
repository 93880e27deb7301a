package tidemark.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.collections.Lists;
import tidemark.explain.functions.KnownDifference;
import tidemark.explain.sql.SqlExpression;
import tidemark.installation.Installation;
import tidemark.io.Json;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.report.Report;
import tidemark.rows.Values;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.JobFailure;
import tidemark.sides.Spellings;
import tidemark.storedrun.Outcome;
import tidemark.storedrun.RunFolder;

/** Runs the table of differences and the spellings on both engines. */
@Tag("slow")
class DifferenceTableTest {
    private static final WarmSides SIDES = new WarmSides();
    private static final int RECORDS = 3;

    @TempDir
    Path folder;

    private int runs;

    /** All the mends are the columns of one query on each engine. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyMendAgrees(boolean aggregates) throws IOException {
        List<KnownDifference> entries = table().stream()
                .filter(entry -> entry.call().hasAggregate() == aggregates)
                .toList();
        Report report =
                SIDES.folder(job(entries, Stream.of(Side.Engine.values()).toList(), (engine, at) -> {
                    KnownDifference entry = entries.get(at);
                    SqlExpression call = own(entry, at);
                    return entry.mend(engine, call).orElse(call.text()) + " AS mend_" + at;
                }));

        SoftAssertions all = new SoftAssertions();
        Map<Side.Engine, Map<String, Object>> rows = new EnumMap<>(Side.Engine.class);
        report.outcome()
                .sides()
                .forEach(side -> rows.put(
                        side.engine(),
                        report.outcome().history(side).result().named().get(0)));
        for (int at = 0; at < entries.size(); at++) {
            KnownDifference entry = entries.get(at);

            Object onSpark = rows.get(Side.Engine.SPARK).get("mend_" + at);
            Object onFlink = rows.get(Side.Engine.FLINK).get("mend_" + at);
            all.assertThat(Values.areClose(onSpark, onFlink))
                    .as("the mend of %s gives %s and %s", entry.call().text(), onSpark, onFlink)
                    .isTrue();
            all.assertThat(entry.results().values()).doesNotHaveDuplicates();
        }
        all.assertAll();
    }

    /** The oldest line of each engine and the newest. For all the lines, run with {@code -Dlines=all}. */
    static Stream<String> lines() {
        return System.getProperty("lines") == null
                ? Stream.of("spark 3.5", "spark 4.3", "flink 1.20", "flink 2.3")
                : Stream.of(
                        "spark 3.5",
                        "spark 4.0",
                        "spark 4.1",
                        "spark 4.2",
                        "spark 4.3",
                        "flink 1.20",
                        "flink 2.0",
                        "flink 2.1",
                        "flink 2.2",
                        "flink 2.3");
    }

    /** A failure ends its query, so each example that is said to fail has one of its own. */
    @ParameterizedTest
    @MethodSource("lines")
    void everyExampleGivesWhatTheTableSays(String name) throws IOException {
        Side.Engine engine = Names.parse(Side.Engine.class, name.split(" ", -1)[0]);
        String line = name.split(" ", -1)[1];
        Function<KnownDifference, String> said = entry ->
                entry.older().get(engine).getOrDefault(line, entry.results().get(engine));
        SoftAssertions all = new SoftAssertions();
        for (List<KnownDifference> together : table().stream()
                .collect(Collectors.groupingBy(entry -> said.apply(entry).matches("fails|unknown")
                        ? entry
                        : entry.call().hasAggregate()))
                .values()) {
            List<String> results = results(together, engine, line);
            for (int at = 0; at < together.size(); at++) {
                all.assertThat(results.get(at))
                        .as(
                                "%s for %s on %s",
                                together.get(at).call().text(), together.get(at).values(), name)
                        .isEqualTo(said.apply(together.get(at)));
            }
        }
        all.assertAll();
    }

    /** If their query fails, each half is run by itself. */
    private List<String> results(List<KnownDifference> entries, Side.Engine engine, String line) throws IOException {
        Path job = job(
                entries, List.of(engine), (same, at) -> own(entries.get(at), at).text() + " AS example_" + at);
        if (!Installation.builtFor(engine).startsWith(line)) {
            Files.writeString(
                    job.resolve("job.yaml"),
                    "sides: {%s: {version: %s}}".formatted(Names.of(engine), line),
                    StandardOpenOption.APPEND);
        }
        ComparedJob compared = ComparedJob.of(JobFolders.read(job));
        Scenario scenario = new ScenarioFile(compared)
                .read(Files.writeString(
                        job.resolve("one.yaml"),
                        "steps: [[" + String.join(", ", Files.readAllLines(job.resolve("records.jsonl"))) + "]]"));
        try (RunFolder run = RunFolder.claim(job.resolve("out"))) {
            Outcome outcome = SIDES.runner(compared).run(scenario, job, run).outcome();
            Map<String, Object> row =
                    outcome.history(outcome.sides().get(0)).result().named().get(0);
            return IntStream.range(0, entries.size())
                    .mapToObj(at -> Values.text(row.get("example_" + at)))
                    .toList();
        } catch (JobFailure died) {
            int half = entries.size() / 2;
            return half == 0
                    ? List.of(died.wasRunning() ? KnownDifference.FAILS : "unknown")
                    : Lists.join(
                            results(entries.subList(0, half), engine, line),
                            results(entries.subList(half, entries.size()), engine, line));
        }
    }

    /** The example, on columns that no other has. */
    private static SqlExpression own(KnownDifference entry, int place) {
        StringBuilder text = new StringBuilder(entry.call().text());
        entry.call().columns().stream()
                .sorted(Comparator.comparingInt(column -> -column.end()))
                .forEach(column -> text.insert(column.end(), place));
        return SqlExpression.parse(text.toString());
    }

    private Path job(
            List<KnownDifference> entries,
            List<Side.Engine> engines,
            BiFunction<Side.Engine, Integer, String> columnsOf)
            throws IOException {
        boolean aggregates = entries.get(0).call().hasAggregate();
        List<String> columns = new ArrayList<>();
        List<ObjectNode> records = Stream.generate(Json.MAPPER::createObjectNode)
                .limit(aggregates ? RECORDS : 1)
                .toList();
        for (int at = 0; at < entries.size(); at++) {
            for (Map.Entry<String, List<JsonNode>> column :
                    entries.get(at).values().entrySet()) {
                String name = column.getKey() + at;
                columns.add(name + ": '"
                        + KnownDifference.COLUMNS
                                .find(column.getKey())
                                .orElseThrow()
                                .type() + "'");
                IntStream.range(0, records.size())
                        .forEach(place ->
                                records.get(place).set(name, column.getValue().get(place)));
            }
        }
        records.forEach(record -> record.put("ts", "2024-01-15T08:00:00Z"));
        Path job = JobFolders.write(
                folder.resolve("job-" + runs++),
                "job.yaml",
                """
                inputs:
                  records: {path: records.jsonl, columns: {ts: timestamp, %s}, time: ts, watermark: 1m}
                mode: %s
                """.formatted(String.join(", ", columns), aggregates ? "complete" : "append"),
                "records.jsonl",
                records.stream().map(record -> record + "\n").collect(Collectors.joining()));
        for (Side.Engine engine : engines) {
            JobFolders.write(
                    job,
                    Names.of(engine) + ".sql",
                    IntStream.range(0, entries.size())
                            .mapToObj(at -> columnsOf.apply(engine, at))
                            .collect(Collectors.joining(",\n", "SELECT ", "\nFROM records")));
        }
        return job;
    }

    @Test
    void eachEngineRefusesTheOthersSpellingWithItsOwnAndThoseAgree() throws IOException {
        List<Spellings.Spelling> spellings = Spellings.all(Installation.current());
        Map<String, List<Spellings.Spelling>> queries = spellings.stream()
                .collect(Collectors.groupingBy(
                        each -> each.texts().get(Side.Engine.SPARK).startsWith("SELECT")
                                ? each.texts().get(Side.Engine.SPARK)
                                : "aggregate " + each.aggregate()));
        for (List<Spellings.Spelling> together : queries.values()) {
            Path job = orders(together.get(0).aggregate());
            for (Side.Engine engine : Side.Engine.values()) {
                JobFolders.write(job, Names.of(engine) + ".sql", query(together, engine));
            }
            assertThat(SIDES.folder(job).verdict().differences())
                    .as(query(together, Side.Engine.SPARK))
                    .isEmpty();
        }
        for (Spellings.Spelling spelling : spellings) {
            for (Side.Engine owner : Stream.of(Side.Engine.values())
                    .filter(engine -> !spelling.words().get(engine).isEmpty())
                    .toList()) {
                Side.Engine other = owner == Side.Engine.SPARK ? Side.Engine.FLINK : Side.Engine.SPARK;
                Path job = JobFolders.write(
                        orders(spelling.aggregate()), Names.of(other) + ".sql", query(List.of(spelling), owner));
                assertThatThrownBy(() -> SIDES.folder(job))
                        .hasMessageContainingAll("help: for ", spelling.texts().get(other));
            }
        }
    }

    private static String query(List<Spellings.Spelling> spellings, Side.Engine engine) {
        return spellings.get(0).texts().get(engine).startsWith("SELECT")
                ? spellings.get(0).texts().get(engine)
                : IntStream.range(0, spellings.size())
                        .mapToObj(at -> spellings.get(at).texts().get(engine) + " AS v" + at)
                        .collect(Collectors.joining(", ", "SELECT ", " FROM orders"));
    }

    private Path orders(boolean aggregates) throws IOException {
        return JobFolders.write(
                folder.resolve("job-" + runs++),
                "job.yaml",
                """
                inputs:
                  orders: {path: orders.jsonl, columns: {customer: string, items: int, tags: string, ts: timestamp}, time: ts, watermark: 1m}
                mode: %s
                """.formatted(aggregates ? "complete" : "append"),
                "orders.jsonl",
                """
                {"customer": "ada", "items": 3, "tags": "a,b", "ts": "2024-01-15T08:00:10Z"}
                {"customer": "bo", "items": null, "tags": "c", "ts": "2024-01-15T08:00:40Z"}
                {"customer": "ada", "items": 1, "tags": "d", "ts": "2024-01-15T08:03:20Z"}
                """);
    }

    private static List<KnownDifference> table() throws IOException {
        return KnownDifference.all(Installation.current());
    }
}
