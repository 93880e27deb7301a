package tidemark.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.io.Json;
import tidemark.logs.LogStream;
import tidemark.simulator.Simulator;

/** That the benchmark runs, on streams too small for its figures to mean anything. */
@Tag("slow")
class BenchTest {
    @TempDir
    Path folder;

    @Test
    void itMeasuresTheSidesAndHowTheCommandGrows() throws IOException {
        Fixtures.pySpark();
        Path logs = folder.resolve("logs");
        new Simulator(logs).writeAll(new LogStream(Simulator.DEFAULT_SEED, 100), 6);
        Cli.run(
                        "bench",
                        "--runs",
                        1,
                        "--lines",
                        500,
                        "--input",
                        logs,
                        "--only",
                        "course,pyspark,watch,hunt,windows,late,live-steps,lambdas",
                        "--out",
                        folder)
                .expect(0);

        JsonNode saved = Json.read(folder.resolve("bench.json"), JsonNode.class);
        assertThat(saved.path("figures").findValuesAsText("measure"))
                .contains("seconds", "start-up-seconds", "checkpoint-kb", "own-memory-mb", "own-processor-seconds");
        assertThat(saved.path("figures").findValues("median")).allMatch(median -> median.asDouble() > 0);
        assertThat(saved.path("ratios").fieldNames())
                .toIterable()
                .contains(
                        "course: tidemark compare / Course Spark",
                        "course: a --watch rerun / Course Spark",
                        "course: the script and a port / Course PySpark",
                        "late lines: 30,000 lines / 3,000 lines",
                        "live steps: step 5 / step 4");
        assertThat(folder.resolve("bench.svg")).content().contains("Course Spark", "typed lambdas");
    }

    @Test
    void itTimesAJobFolderOnEachEngine() throws IOException {
        Path job = folder.resolve("R&D");
        Cli.run("new", job).expect(0);
        assertThat(Cli.run("bench", job, "--lines", 5).expect(2).err()).contains("--lines applies to TP 10 only");

        assertThat(Cli.run("bench", job, "--runs", 1, "--out", folder).expect(0).out())
                .containsPattern("R&D: seconds\\s+tidemark compare .*\\s+spark .*\\s+flink ")
                .doesNotContain("differ");
        assertThat(folder.resolve("bench.svg")).content().contains("R&amp;D: seconds");
    }

    @Test
    void ofAProgramItTimesTheFirstOutput() throws IOException {
        Path job = JobFolders.write(
                folder.resolve("shop"),
                "job.yaml",
                "inputs: {e: {path: e.txt, stream: true}}",
                "e.txt",
                "a\n",
                "FlinkEcho.java",
                """
public class FlinkEcho {
    public static void main(String[] arguments) throws Exception {
        var env = org.apache.flink.streaming.api.environment.StreamExecutionEnvironment.getExecutionEnvironment();
        var lines = env.socketTextStream("shop.invalid", 9999);
        lines.print("first");
        lines.print("second");
        env.execute();
    }
}
""");

        assertThat(Cli.run("bench", job, "--runs", 1, "--out", folder).expect(1).out())
                .contains("shop, first", "FlinkEcho");
    }

    @Test
    void aFolderThatFailsIsToldWhyAndOneThatDiffersIsMarked() throws IOException {
        Path job = folder.resolve("shop");
        Cli.run("new", job).expect(0);
        Path script = job.resolve("flink.sql");
        String right = Files.readString(script);

        Files.writeString(script, right.replace("sum(amount)", "sum(amout)"));
        assertThat(Cli.run("bench", job, "--out", folder).expect(2).err()).contains("flink.sql:", "'amout'");
        assertThat(Cli.run("bench", job, "--out", script).expect(2).err()).contains("flink.sql is a file");

        Files.writeString(script, right.replace("sum(amount)", "sum(amount) + 1"));
        Cli.run("bench", job, "--runs", 1, "--out", folder).expect(1);
        assertThat(folder.resolve("bench.svg")).content().contains("shop (the sides differ): seconds");
    }
}
