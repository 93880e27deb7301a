package tidemark.userjob;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.io.Disk;
import tidemark.report.Report;

/** Each secret in these sides has the word CANARY in it, which must be in nothing that a run writes or says. */
class FolderSecretsTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    private Path job;

    @BeforeEach
    void copyTheJob() throws IOException {
        job = JobFolders.verdict("secrets", folder.resolve("job"));
    }

    @Test
    void sidesThatDifferShowNone() throws IOException {
        Report report = SIDES.folder(job);

        assertThat(report.verdict().agrees()).isFalse();
        assertNoSecret(job.resolve("out"), JobFolders.screen(report));
        assertThat(job.resolve("out/report.html")).content(UTF_8).contains("jdbc:oracle:thin:scott/\\u2026@db.invalid");
    }

    @Test
    void sidesThatAgreeShowNoneAndKeepTheirOrdinaryText() throws IOException {
        String query = "SELECT order_id AS token, amount FROM orders WHERE customer NOT IN ('password', 'secret')";
        JobFolders.write(
                job, "spark.sql", "-- password: orders\n-- the token is CANARY1\n" + query, "flink.sql", query);

        Report report = SIDES.folder(job);

        assertThat(JobFolders.rows(WarmSides.agreed(report))).hasSize(4);
        assertNoSecret(job.resolve("out"), JobFolders.screen(report));
        assertThat(job.resolve("out/report.html")).content(UTF_8).contains("the token is \\u2026\\n" + query);
    }

    @Test
    void anEngineThatQuotesOneInItsErrorShowsNone() throws IOException {
        JobFolders.edit(job.resolve("flink.sql"), "'password'='CANARY17'", "'password'=CANARY17");

        assertThatThrownBy(() -> SIDES.folder(job))
                .hasMessageContainingAll("flink.sql:", "Encountered", "…")
                .satisfies(failure -> assertNoSecret(job.resolve("out"), failure.getMessage()));
        assertThat(job.resolve("out/flink/engine.log")).content(UTF_8).contains("Encountered");
    }

    @Test
    void neitherDoesAJavaSideThatPrintsOneAndThrowsIt() throws IOException {
        Files.delete(job.resolve("spark.sql"));
        JobFolders.write(job, "SparkLogin.java", """
                import org.apache.spark.sql.*;

                public class SparkLogin {
                    static final String DB_PASSWORD = "CANARY-of-java";

                    public static Dataset<Row> define(java.util.Map<String, Dataset<Row>> inputs) {
                        System.out.println("Logging in with " + DB_PASSWORD);
                        throw new IllegalStateException("The database refused " + DB_PASSWORD);
                    }
                }
                """);

        assertThatThrownBy(() -> SIDES.folder(job))
                .hasMessageContainingAll("SparkLogin.java:8", "The database refused …")
                .satisfies(failure -> assertNoSecret(job.resolve("out"), failure.getMessage()));
        assertThat(job.resolve("out/SparkLogin/engine.log")).content(UTF_8).contains("Logging in with …");
    }

    @Tag("slow")
    @Test
    void norDoAShrinkAndAHunt() throws IOException {
        SIDES.folder(job);

        Cli.Ended shrink = Cli.run("shrink", job.resolve("out")).expect(1);
        Cli.Ended hunt = Cli.run("hunt", job, "--out", folder.resolve("hunt")).expect(1);

        assertNoSecret(job.resolve("out"), shrink.out() + shrink.err());
        assertNoSecret(folder.resolve("hunt"), hunt.out() + hunt.err());
    }

    private static void assertNoSecret(Path out, String screen) throws IOException {
        assertThat(screen + SIDES.said()).doesNotContain("CANARY");
        assertThat(Disk.tree(out))
                .anyMatch(file -> file.endsWith("report.html"))
                .noneMatch(file -> contentOf(file.toFile(), ISO_8859_1).contains("CANARY"));
    }
}
