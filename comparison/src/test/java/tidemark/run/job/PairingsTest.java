package tidemark.run.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.JobFolders;
import tidemark.history.Description;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Schema;

/** Which outputs are the same one, from made-up descriptions. */
class PairingsTest {
    private static final Schema COLUMNS = Schema.of("window_start timestamp, window_end timestamp, n int");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a;         b;       ;  a spark=0 flink=0
            a b;       B a;     ;  a spark=0 flink=1, b spark=1 flink=0
            x/a b;     b a;     ;  a spark=0 flink=1, b spark=1 flink=0
            a b;       a c;     ;  a spark=0 flink=0, b spark=1, c flink=1
            a a;       a a;     ;  a spark=0 flink=0, a-2 spark=1 flink=1
            a b;       c;       b; b spark=1 flink=0
            a b;       a;       b; b spark=1
            steps .. ; steps .. ; ;  steps-2 spark=0 flink=0, __ spark=1 flink=1
            """)
    void theyPairByAnyNameAndOneEachPairsAnyway(String spark, String flink, String asked, String pairs)
            throws IOException {
        Job job = job("").with(asked == null ? Map.of() : Map.of("output", asked));

        assertThat(pair(job, outputs(spark), outputs(flink)).stream()
                        .map(each -> each.pairing().orElseThrow())
                        .map(output -> output.name()
                                + job.sides().stream()
                                        .filter(side -> !output.lacking().contains(side))
                                        .map(side -> " " + side + "="
                                                + output.places().get(side.name()))
                                        .collect(Collectors.joining())))
                .containsExactly(pairs.split(", ", -1));
    }

    @Test
    void anOutputThatNoSideHasIsRefusedWithThoseThatThereAre() throws IOException {
        Job job = job("").with(Map.of("output", "c"));

        assertThatThrownBy(() -> pair(job, outputs("a b"), outputs("a b")))
                .hasMessageContaining("'c'. Choose from: a, b.");
    }

    @Test
    void theModeAndTheKeyAreSparksUnlessTheJobGivesThem() throws IOException {
        List<Description.Output> spark =
                List.of(new Description.Output(List.of("a"), "update", List.of("window"), Schema.of("value string")));
        List<Description.Output> flink = List.of(new Description.Output(List.of("a"), "", List.of("n"), COLUMNS));

        Job own = pair(job(""), spark, flink).get(0);
        Job given = pair(job("mode: complete\nkey: n"), spark, flink).get(0);

        assertThat(own.settings()).containsEntry("mode", "update").containsEntry("key", "window_start,window_end");
        assertThat(given.settings()).containsEntry("mode", "complete").containsEntry("key", "n");
    }

    @Test
    void sidesInDifferentModesAreRefused() throws IOException {
        Job job = job("");
        Function<String, List<Description.Output>> in =
                mode -> List.of(new Description.Output(List.of("a"), mode, List.of(), COLUMNS));

        assertThatThrownBy(() -> pair(job, in.apply("update"), in.apply("append")))
                .hasMessageContaining("flink in append, spark in update");
    }

    private Job job(String more) throws IOException {
        return JobFolders.read(JobFolders.write(
                        folder,
                        "job.yaml",
                        "inputs: {e: {path: e, stream: true}}\n" + more,
                        "spark.py",
                        "",
                        "flink.sql",
                        "CREATE TABLE e"))
                .job();
    }

    private static List<Description.Output> outputs(String names) {
        return Stream.of(names.split(" ", -1))
                .map(own -> new Description.Output(List.of(own.split("/", -1)), "", List.of(), COLUMNS))
                .toList();
    }

    private static List<Job> pair(Job job, List<Description.Output> spark, List<Description.Output> flink) {
        Map<Side, Description> sides = new LinkedHashMap<>();
        sides.put(job.sides().get(0), new Description(List.of(), spark));
        sides.put(job.sides().get(1), new Description(List.of(), flink));
        return Pairings.of(job, sides);
    }
}
