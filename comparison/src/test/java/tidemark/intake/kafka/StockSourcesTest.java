package tidemark.intake.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.job.Idleness;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.report.Report;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.storedrun.RunFolder;

/** What Tidemark shows of partitions is what each engine's own Kafka source does on a real broker. */
@Tag("slow")
class StockSourcesTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static final WarmSides SIDES = new WarmSides();

    private static final List<String> CASES = List.of(
            "a-slow-partition",
            "an-empty-partition",
            "an-empty-partition-with-idleness",
            "a-partition-falls-silent",
            "a-partition-falls-silent-with-idleness");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"spark, spark", "flink, flink-datastream"})
    void aStockSourceClosesTheWindowsThatTheScenariosShow(String engine, String name) throws Exception {
        Side side = Side.parse(name);
        List<String> shown = new ArrayList<>();
        List<String> real = new ArrayList<>();
        try (Cli.Running stock = start(engine, side)) {
            for (String each : CASES) {
                Path file = Installation.current().scenarios().resolve(each + ".yaml");
                Scenario scenario = new ScenarioFile(Fixtures.LOGS).read(file);
                real.add(onBroker(scenario, engine + "-" + each, stock));
                try (RunFolder run = RunFolder.claim(folder.resolve(each))) {
                    Report report =
                            SIDES.runner(Fixtures.LOGS).on(List.of(side)).run(scenario, file, run);
                    shown.add(WarmSides.jobReport(report).windows(side).closed().stream()
                            .map(row -> Times.iso(row.key().start()).substring(11, 16) + "=" + row.requests())
                            .collect(Collectors.joining(" ")));
                }
            }
        }

        assertThat(shown).isEqualTo(real).contains("08:00=1 08:03=1 08:04=1");
    }

    private Cli.Running start(String engine, Side side) throws IOException {
        List<String> classPath = new ArrayList<>(List.of(
                Installation.current().classPath(side),
                Fixtures.HOME.resolve(engine + "-version/target/test-classes").toString()));
        Disk.list(Fixtures.HOME.resolve("target/kafka/connectors")).stream()
                .filter(jar -> Disk.name(jar).startsWith("flink") == engine.equals("flink"))
                .forEach(jar -> classPath.add(jar.toString()));
        return Cli.start(Cli.process(
                        Installation.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        String.join(File.pathSeparator, classPath),
                        "tidemark." + engine + ".StockKafka")
                .directory(folder.toFile()));
    }

    private static String onBroker(Scenario scenario, String topic, Cli.Running stock) throws Exception {
        List<String> partitions = scenario.partitions().get("logs");
        BROKER.create(topic, partitions.size());
        ask(
                stock,
                "start " + BROKER.address() + " " + topic + " "
                        + !scenario.job().idleness("logs").equals(Idleness.NEVER));
        int sent = 0;
        for (Scenario.Stage step : scenario.steps()) {
            BROKER.send(step.events().stream()
                    .map(event -> BROKER.record(
                            topic,
                            partitions.indexOf(event.origin().partition()),
                            0,
                            event.record().substring(0, 19).replace('T', ' ')))
                    .toList());
            sent += step.events().size();
            ask(stock, "await " + sent);
        }
        return ask(stock, "stop");
    }

    private static String ask(Cli.Running stock, String order) throws Exception {
        Callable<List<String>> answers = () -> Files.readString(stock.out())
                .lines()
                .filter(line -> line.startsWith("answer "))
                .toList();
        int before = answers.call().size();
        stock.process().getOutputStream().write((order + "\n").getBytes(UTF_8));
        stock.process().getOutputStream().flush();
        stock.await(() -> answers.call().size() > before);
        return answers.call().get(before).substring("answer ".length());
    }
}
