package tidemark.intake.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.definition.FolderInput;
import tidemark.intake.formats.Entry;

class LogColumnsTest {
    @ParameterizedTest
    @CsvSource({
        "user=ann superuser=no, ann",
        "superuser=no User=ann, ann",
        "User=ann superuser=no, ann",
        "say=\"a user=bo\" user=ann, ann",
        "superuser=no, null"
    })
    void aPairIsFoundByItsWholeNameInAnyCase(String pairs, String user, @TempDir Path folder) throws IOException {
        Path job = JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {logs: {path: a.log, columns: {ts: timestamp, user: string}, time: ts, watermark: 1m}}",
                "a.log",
                Fixtures.logLine("08:00:00", "/a", 200) + " " + pairs,
                "spark.sql",
                "SELECT 1");
        FolderInput input = JobFolders.read(job).streams().get(0);

        Entry.Accepted record =
                (Entry.Accepted) Fixtures.entries(input, job.resolve("a.log")).get(0);

        assertThat(String.valueOf(input.stream().values(record.record()).get("user")))
                .isEqualTo(user);
    }
}
