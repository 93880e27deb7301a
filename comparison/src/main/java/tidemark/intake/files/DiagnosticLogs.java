package tidemark.intake.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import tidemark.io.Disk;

/** The logs in which a web server tells of itself, and which it keeps in the folder of its access logs. */
final class DiagnosticLogs {
    private static final int LINES_THAT_TELL = 50;

    private static final Pattern NAME = Pattern.compile(
            "(?i)(?!.*access)(.*[._-])?(errors?|ssl_request|suexec|modsec_audit|catalina|localhost|manager)([._-].*)?");

    private static final Pattern LINE = Pattern.compile(String.join(
            "|",
            // Apache's errors: [Mon Jan 15 08:22:03.120000 2024] [core:error]
            "\\[\\w{3} \\w{3} [ \\d]\\d [\\d:.]++ \\d{4}] \\[",
            // Its ssl_request_log, which repeats requests without their status.
            "\\[[^]]++] \\S++ (TLS|SSL)v",
            // suexec: [2024-01-15 08:22:03]: uid
            "\\[[\\d-]++ [\\d:]++]: ",
            // ModSecurity: --5f1e2a3b-A--
            "-++\\w++-++A--",
            // nginx's errors: 2024/01/15 08:22:03 [error] 17#17:
            "[\\d/]{10} [\\d:]{8} \\[\\w++] \\d++#",
            // Tomcat: 15-Jan-2024 08:22:03.120 INFO [main]
            "\\d\\d-\\S+-\\d{4} [\\d:.]++ \\S++ \\["));

    private DiagnosticLogs() {}

    /**
     * Both the name and the lines must say so, since an application may write its failed requests to {@code error.log}.
     * With no other file beside them, they are the input, and none is given.
     */
    static List<Path> among(List<Path> files) {
        List<Path> named = files.stream()
                .filter(file -> NAME.matcher(Disk.name(file)).matches())
                .toList();
        return named.size() == files.size()
                ? List.of()
                : named.stream().filter(DiagnosticLogs::isDiagnostic).toList();
    }

    private static boolean isDiagnostic(Path file) {
        try {
            List<String> head = TextFile.head(file, Reading.USUAL, LINES_THAT_TELL);
            return head.isEmpty()
                    || head.stream().anyMatch(line -> LINE.matcher(line).lookingAt());
        } catch (IOException | UncheckedIOException unreadable) {
            // It stays in the input, and is refused there with its name and the cause.
            return false;
        }
    }
}
