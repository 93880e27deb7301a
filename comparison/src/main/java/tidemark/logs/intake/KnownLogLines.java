package tidemark.logs.intake;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.intake.TextFile;
import tidemark.intake.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;

/** The course's format, and Apache's and nginx's common and combined formats. A file may mix them. */
public final class KnownLogLines implements LogLines {
    /** A time, a level, and fields in any order. The endpoint runs up to the next known field. */
    private static final Pattern COURSE =
            Pattern.compile("\\s*+(?<time>\\d\\S*+(?: \\d\\S*+)?)\\s++\\w++(?<fields>\\s++\\w++=.*+)", Pattern.DOTALL);

    private static final Pattern FIELD_START = Pattern.compile("\\s(?=(endpoint|status|latency_ms|zone)=)");
    private static final Pattern OTHER_FIELDS = Pattern.compile("\\s\\w++=.*+", Pattern.DOTALL);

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
        Map<String, String> fields = course.matches() ? fields(course.group("fields")) : Map.of();
        String endpoint = fields.get("endpoint");
        if (endpoint != null) {
            Integer latency = LogLines.latency(fields.get("latency_ms"), 0);
            return LogFormat.write(
                    LogLines.request(course.group("time"), endpoint, fields.getOrDefault("status", ""), latency));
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

    private static Map<String, String> fields(String text) throws Unreadable {
        Map<String, String> fields = new HashMap<>();
        for (String field : FIELD_START.split(text, -1)) {
            String name = field.substring(0, Math.max(0, field.indexOf('=')));
            String value = field.substring(field.indexOf('=') + 1);
            value = name.equals("endpoint")
                    ? value
                    : OTHER_FIELDS.matcher(value).replaceFirst("");
            if (fields.put(name, value.strip()) != null) {
                throw new Unreadable("the line has two fields named " + name);
            }
        }
        return fields;
    }

    private static boolean isPlain(String endpoint) {
        return endpoint.indexOf('?') < 0
                && endpoint.indexOf('=') < 0
                && !TextFile.isGarbled(endpoint)
                && endpoint.strip().length() == endpoint.length();
    }
}
