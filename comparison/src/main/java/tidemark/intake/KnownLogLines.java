package tidemark.intake;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.format.LogFormat;
import tidemark.format.Request;

/** The course's format, and Apache's and nginx's common and combined formats. A file may mix them. */
public final class KnownLogLines implements LogLines {
    private static final Pattern COURSE = Pattern.compile(
            "\\s*+(?<time>\\S++(?: \\d\\S*+)?)\\s++\\w++\\s++endpoint=(?<endpoint>.*)\\sstatus=(?<status>\\S*+)"
                    + "(?:\\s++latency_ms=(?<latency>\\S*+))?(?:\\s++\\w++=.*+)?\\s*+",
            Pattern.DOTALL);

    /** Whatever follows the status is left alone: servers add fields there, and a line may be cut off in one. */
    private static final Pattern ACCESS =
            Pattern.compile("\\[(?<time>\\d[^\\[\\]]*+)] \"(?<request>(?:[^\"\\\\]++|\\\\.)*+)\" (?<status>\\S++)");

    private static final Pattern REQUEST =
            Pattern.compile("[A-Za-z_-]++ (?<target>.+?)(?: HTTP/[\\d.]++)?", Pattern.DOTALL);

    /** Servers log a request that named no path, such as a timeout or a port scan. It is a request all the same. */
    private static final String NO_PATH = "-";

    @Override
    public String toRecord(String line) throws Unreadable {
        Request exact = LogFormat.tryRead(line);
        if (exact != null && isPlain(exact.endpoint())) {
            return line;
        }
        Matcher course = COURSE.matcher(line);
        if (course.matches()) {
            Integer latency = LogLines.latency(course.group("latency"), 0);
            return LogFormat.write(
                    LogLines.request(course.group("time"), course.group("endpoint"), course.group("status"), latency));
        }
        Matcher access = ACCESS.matcher(line);
        if (access.find()) {
            Matcher request = REQUEST.matcher(access.group("request"));
            String target =
                    request.matches() && !request.group("target").startsWith("?") ? request.group("target") : NO_PATH;
            return LogFormat.write(LogLines.request(access.group("time"), target, access.group("status"), null));
        }
        throw new Unreadable(
                line.indexOf('\0') >= 0
                        ? "the line is not UTF-8 text; if the file is UTF-16, save it as UTF-8"
                        : "not in the course's format, nor Apache's or nginx's; --pattern reads other formats");
    }

    private static boolean isPlain(String endpoint) {
        return endpoint.indexOf('?') < 0
                && !TextFile.isGarbled(endpoint)
                && endpoint.strip().length() == endpoint.length();
    }
}
