package tidemark.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.ParquetTable;
import tidemark.intake.formats.Table;
import tidemark.io.Disk;

/** The TPs' programs as a participant has them: in an empty Maven project that depends on the engine alone. */
@Tag("slow")
public class PastedProgramsTest {
    /** Flink's local cluster listens on every address unless it is told otherwise. */
    private static final String ON_LOOPBACK = """
        import java.util.Arrays;
        import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

        public class OnLoopback extends StreamExecutionEnvironment {
            public static void main(String[] args) throws Exception {
                initializeContextEnvironment(settings -> {
                    for (String key : "jobmanager.bind-host taskmanager.bind-host rest.bind-address".split(" ")) {
                        settings.setString(key, "127.0.0.1");
                    }
                    settings.setString("execution.target", "local");
                        settings.setString("execution.attached", "true");
                        return new StreamExecutionEnvironment(settings);
                });
                Object rest = Arrays.copyOfRange(args, 1, args.length);
                Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
            }
        }""";

    @TempDir
    Path project;

    @Test
    void onSpark() throws Exception {
        List<Object> java = build(
                "spark",
                "org.apache.spark",
                List.of("spark-sql_2.13"),
                "-Dspark.driver.host=127.0.0.1",
                "-Dspark.driver.bindAddress=127.0.0.1",
                "-Dspark.ui.enabled=false");

        assertThat(windows(java, "spark.logs.SparkLogs"))
                .contains("\"requests\":2,\"errors\":1,\"error_rate\":0.5,\"p95_ms\":100,\"alert\":true");
        assertPrints(java, "spark.trips.SparkTrips", "|Queens, NY|    2|  12.75|");
    }

    @Test
    void onFlink() throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java")).resolve("OnLoopback.java"), ON_LOOPBACK);
        List<Object> java = build(
                "flink",
                "org.apache.flink",
                List.of(
                        "flink-clients",
                        "flink-connector-files",
                        "flink-json",
                        "flink-table-api-java-bridge",
                        "flink-table-planner_2.12",
                        "flink-table-runtime"),
                "OnLoopback");

        assertThat(windows(java, "flink.logs.DataStreamLogs")).contains("/payment, 2, 1, 0.5, 100, true");
        assertThat(windows(java, "flink.logs.TableLogs"))
                .contains("\"requests\":2,\"errors\":1,\"error_rate\":0.5,\"p95_ms\":100,\"alert\":true");
        assertPrints(java, "flink.trips.DataStreamTrips", "Total[borough=Queens, NY, trips=2, revenue=12.75]");
        assertPrints(java, "flink.trips.TableTrips", "+U[Queens, NY, 2, 12.75]");
    }

    /** A stream whose last line closes one window. */
    public static Path logs(Path folder) throws IOException {
        Path stream = Files.createDirectories(folder.resolve("stream/logs"));
        Files.write(
                stream.resolve("1.log"),
                List.of(
                        Fixtures.logLine("08:00:10", "/payment", 200),
                        Fixtures.logLine("08:00:20", "/payment", 503),
                        Fixtures.logLine("08:05:00", "/book", 200)));
        return stream;
    }

    /** What a program of TP 10 has committed so far, as text. */
    public static String written(Path out) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : InputFiles.written(out.resolve("windows"))) {
            try (Cursor<TextFile.Numbered> lines =
                    Table.isParquet(file) ? ParquetTable.asJson(file) : new TextFile(file, Reading.USUAL)) {
                for (TextFile.Numbered line = lines.next(); line != null; line = lines.next()) {
                    text.append(line.text()).append('\n');
                }
            }
        }
        return text.toString();
    }

    private String windows(List<Object> java, String program) throws Exception {
        logs(project);
        Path out = project.resolve(program);
        try (Cli.Running running = start(java, program, "--out", out)) {
            running.await(() -> written(out).contains("/payment"));
            assertThat(written(out)).hasLineCount(1).containsPattern("2024-01-15.08:00");
            return written(out);
        }
    }

    private void assertPrints(List<Object> java, String program, String total) throws Exception {
        Files.writeString(
                project.resolve("zones.csv"), "\"LocationID\",\"Borough\",\"Zone\"\n7,\"Queens, NY\",Astoria\n");
        Files.writeString(
                Files.createDirectories(project.resolve("stream/trips")).resolve("1.json"), """
        {"VendorID": 1, "PULocationID": 7, "total_amount": 12.75}
        {"VendorID": 1, "PULocationID": 8, "total_amount": 3.0}
        {"VendorID": 2, "PULocationID": 7}
        """);
        try (Cli.Running running = start(java, program)) {
            running.awaitOutput(total);
        }
    }

    private Cli.Running start(List<Object> java, String program, Object... arguments) throws IOException {
        return Cli.start(Cli.process(Installation.java(), java, "tidemark." + program, List.of(arguments))
                .directory(project.toFile()));
    }

    /** Gives the arguments of {@code java} that come before a program's name. */
    private List<Object> build(String engine, String group, List<String> artifacts, String... more) throws Exception {
        for (String tp : List.of("logs", "trips")) {
            String folder = "src/main/java/tidemark/" + engine + "/" + tp;
            Disk.copy(Fixtures.HOME.resolve(engine + "-version").resolve(folder), project.resolve(folder));
            Files.delete(project.resolve(folder).resolve("package-info.java"));
        }
        String ours = Files.readString(Fixtures.HOME.resolve("pom.xml"));
        UnaryOperator<String> after = mark -> ours.replaceFirst("(?s).*?" + mark + "([^<]+).*", "$1");
        Files.writeString(project.resolve("pom.xml"), """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>participant</groupId><artifactId>tp</artifactId><version>1</version>
          <properties><maven.compiler.release>17</maven.compiler.release></properties>
          <dependencies>%s</dependencies>
        </project>""".formatted(artifacts.stream()
                .map(artifact ->
                        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                .formatted(group, artifact, after.apply("<" + engine + ".version>")))
                .collect(Collectors.joining())));
        UnaryOperator<String> plugin = name -> "org.apache.maven.plugins:maven-" + name + "-plugin:"
                + after.apply("maven-" + name + "-plugin</artifactId>\\s*<version>");
        Cli.finish(Cli.process(
                                "mvn",
                                "--batch-mode",
                                "--quiet",
                                plugin.apply("compiler") + ":compile",
                                plugin.apply("dependency") + ":build-classpath",
                                "-Dmdep.outputFile=libraries")
                        .directory(project.toFile()))
                .expect(0);
        return List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                "target/classes" + File.pathSeparator + Files.readString(project.resolve("libraries")),
                List.of(more));
    }
}
