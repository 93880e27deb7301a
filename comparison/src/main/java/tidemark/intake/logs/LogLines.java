package tidemark.intake.logs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;

/** Makes a request of the fields that a line was cut into, whatever its format. */
public final class LogLines {
    private static final Pattern REQUEST =
            Pattern.compile("[A-Za-z_-]++ (?<target>.+?)(?: HTTP/[\\d.]++| -)?\\s*+", Pattern.DOTALL);
    private static final Pattern SCHEME_AND_HOST = Pattern.compile("^[A-Za-z][\\w+.-]*+://[^/?\\s]*+/?");

    /** AWS's load balancers put their own address before any target, also before one that is no path. */
    private static final Pattern HOST_BEFORE_NO_PATH =
            Pattern.compile("^[A-Za-z][\\w+.-]*+://[^/?\\s]*:\\d++(?=[-*]$)");

    private static final Pattern QUOTED = Pattern.compile("^\"([^\"]++)\"(?!\\S)");

    /** A query string, or a field that follows the path. */
    private static final Pattern AFTER_PATH = Pattern.compile("\\?|\\s[^\\s=]++=|;(?i)jsessionid=");

    /** Of a proxy's tries, the last is the answer. With none at all, servers write 0, 000, -1 or a dash. */
    private static final Pattern STATUS =
            Pattern.compile("(?:[-\\d]++(?:,|\\s++:)\\s*+)*(?:(\\d{3})|0|-1|-)(?:\\.0++)?");

    /** Servers log a request that named no path, such as a timeout or a port scan. It is a request all the same. */
    private static final String NO_PATH = "-";

    private LogLines() {}

    static Request request(Fields fields, Timestamps.Parser times, @Nullable Integer latency) throws Unreadable {
        String target = fields.get("endpoint");
        String request = fields.get("request");
        if (target == null && request != null) {
            Matcher parts = REQUEST.matcher(request);
            target = parts.matches() && !parts.group("target").startsWith("?") && !request.startsWith("CONNECT ")
                    ? parts.group("target")
                    : NO_PATH;
        }
        return request(
                times.parse(require(fields.get("time"), "time")),
                require(target, "endpoint"),
                require(fields.get("status"), "status"),
                latency);
    }

    public static Request request(long time, String target, String status, @Nullable Integer latency)
            throws Unreadable {
        String url = QUOTED.matcher(target.stripLeading()).replaceFirst("$1");
        String path = SCHEME_AND_HOST
                .matcher(HOST_BEFORE_NO_PATH.matcher(url).replaceFirst(""))
                .replaceFirst("/");
        Matcher after = AFTER_PATH.matcher(path);
        String endpoint = (after.find() ? path.substring(0, after.start()) : path).strip();
        if (endpoint.isEmpty() || endpoint.lines().count() > 1) {
            throw new Unreadable(endpoint.isEmpty() ? "the endpoint is empty" : "the endpoint holds a line break");
        }
        if (TextFile.isGarbled(endpoint)) {
            throw new Unreadable("the endpoint is not UTF-8 text; try --encoding windows-1252");
        }
        Matcher digits = STATUS.matcher(status.strip());
        if (!digits.matches()) {
            throw new Unreadable("the status " + Unreadable.quote(status) + " is not three digits");
        }
        return new Request(time, endpoint, digits.group(1) == null ? 0 : Integer.parseInt(digits.group(1)), latency);
    }

    /** Whether {@link #request} would leave an endpoint as it is. It is quick, and may say no when in doubt. */
    static boolean isPlain(String endpoint) {
        for (int at = 0; at < endpoint.length(); at++) {
            char each = endpoint.charAt(at);
            if (each <= '"' || each > '~' || (each >= ':' && each <= '?')) {
                return false;
            }
        }
        return true;
    }

    private static String require(@Nullable String value, String name) throws Unreadable {
        if (value == null) {
            throw new Unreadable("the line has no " + name);
        }
        return value;
    }

    /** Null unless the line has the course's exact form, in UTC. That needs no expression, and is several times quicker. */
    static @Nullable Request exact(String line) {
        Request request = LogFormat.tryRead(line);
        return request != null && request.latency() != null && isPlain(request.endpoint()) ? request : null;
    }
}
