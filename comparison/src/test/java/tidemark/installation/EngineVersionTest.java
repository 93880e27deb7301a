package tidemark.installation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.JobFolders;
import tidemark.job.Side;

class EngineVersionTest {
    private static final Installation HERE = Installation.current();

    @ParameterizedTest
    @CsvSource({
        "SPARK, 3.5, spark-3.5.10, org.apache.spark:spark-sql_2.12:3.5.10",
        "SPARK, 3.5.3-scala2.12, spark-3.5.3, org.apache.spark:spark-sql_2.12:3.5.3",
        "SPARK, 3.5.3-scala2.13, spark-3.5.3-scala2.13, org.apache.spark:spark-sql_2.13:3.5.3",
        "FLINK, 1.20.1, flink-1.20.1, org.apache.flink:flink-connector-kafka:3.4.0-1.20"
    })
    void aVersionNamesItsFolderAndItsArtifacts(Side.Engine engine, String asked, String id, String artifact)
            throws IOException {
        assumeTrue(Runtime.version().feature() == 17, "these lines need Java 17");
        EngineVersion version = EngineVersion.of(HERE, engine, asked);

        assertThat(version.id()).isEqualTo(id);
        assertThat(version.artifacts()).contains(artifact);
    }

    @ParameterizedTest
    @CsvSource({
        "SPARK, 3.4.4, 'Spark ''3.4.4'' is not supported'",
        "FLINK, 1.2, 'of one of these lines: 1.20, 2.0'",
        "FLINK, ../2.3.0, is not supported",
        "SPARK, 4.3.0-scala2.12, has no build for Scala 2.12",
        "FLINK, 2.3.0-scala2.12, has no build for Scala 2.12"
    })
    void anyOtherIsRefused(Side.Engine engine, String asked, String reason) {
        assertThatThrownBy(() -> EngineVersion.of(HERE, engine, asked)).hasMessageContaining(reason);
    }

    @Test
    void soIsALineThatDoesNotRunOnThisJava(@TempDir Path home) throws IOException {
        JobFolders.write(home, "data/engines.yaml", "spark: {lines: {3.5: {usual: 3.5.1, java: 11}}}");

        assertThatThrownBy(() -> EngineVersion.of(new Installation(home), Side.Engine.SPARK, "3.5"))
                .hasMessageContainingAll("Spark 3.5.1 runs on Java 11 at most", "JAVA_HOME");
    }

    @Test
    void linesCompareByTheirNumbers() {
        assertThat(EngineVersion.isBefore("1.20.3", "2.0")).isTrue();
        assertThat(EngineVersion.isBefore("2.10.0", "2.2")).isFalse();
        assertThat(EngineVersion.isBefore("2.2.0", "2.2.1")).isFalse();
    }
}
