package tidemark.intake.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.JobFolders;

class InputFilesTest {
    private static final String REQUEST = "h - - [15/Jan/2024:08:22:03 +0000] \"GET /pay HTTP/1.1\" 503 17\n";
    private static final String ERROR = "[Mon Jan 15 08:22:03.120000 2024] [core:error] [pid 7] AH00126: Invalid URI\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"_year, 2024", "_started_at, 8", "host, a.tmp"})
    void aPartitionIsEnteredWhateverItsNameLooksLike(String column, String value) throws IOException {
        String name = column + "=" + value + "/_month=1/part-0.csv";
        JobFolders.write(folder, name, "a\n1\n");

        assertThat(read()).containsExactly(name);
        assertThat(InputFiles.partition(folder.resolve(name))).isEqualTo(Map.of(column, value, "_month", "1"));
    }

    @Test
    void whatAnEngineHasNotFinishedIsNamedAndNotRead() throws IOException {
        JobFolders.write(
                folder,
                "_year=2024/part-0.csv",
                "a\n",
                "_year=2024/part-1.csv._COPYING_",
                "a\n",
                "_temporary/0/_year=2024/part-2.csv",
                "a\n",
                ".staging=1/part-3.csv",
                "a\n");

        assertThat(read()).containsExactly("_year=2024/part-0.csv");
        assertThat(InputFiles.skipped(folder))
                .containsExactlyInAnyOrder("_year=2024/part-1.csv._COPYING_", "_temporary/", ".staging=1/");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            error.log               | [Mon Jan 15 08:22:03.120000 2024] [mpm_event:notice] [pid 7] AH00489: resuming
            ssl_error_log-20240115  | [Mon Jan  8 08:22:03 2024] [warn] RSA server certificate is a CA certificate
            shop.example-error.log  | 2024/01/15 08:22:03 [error] 17#17: *1 open() failed, request: "GET /a HTTP/1.1"
            ssl_request_log         | [15/Jan/2024:08:22:03 +0000] 192.0.2.1 TLSv1.3 AES "GET /pay HTTP/1.1" 17
            catalina.2024-01-15.log | 15-Jan-2024 08:22:03.120 INFO [main] org.apache.catalina.startup.Catalina.start
            error.log.1             | ''
            """)
    void aServersOtherLogsAreNamedAndNotRead(String name, String line) throws IOException {
        JobFolders.write(folder, "access.log", REQUEST, "shop.log", REQUEST, name, line);

        assertThat(read()).containsExactly("access.log", "shop.log");
        assertThat(InputFiles.skipped(folder)).containsExactly(name);
    }

    @Test
    void anErrorLogThatHoldsRequestsIsRead() throws IOException {
        JobFolders.write(folder, "access.log", REQUEST, "error.log", REQUEST);

        assertThat(read()).containsExactly("access.log", "error.log");
    }

    @Test
    void errorLogsAloneAreTheInput() throws IOException {
        JobFolders.write(folder, "error.log.1", ERROR, "error.log", ERROR);

        assertThat(read()).containsExactly("error.log.1", "error.log");
    }

    private List<String> read() throws IOException {
        return InputFiles.list(folder).stream()
                .map(file -> InputFiles.name(folder, file))
                .toList();
    }
}
