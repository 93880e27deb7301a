package tidemark.logs;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.notation.Times;

/**
 * The lines of a logs step file: the course's format, with the time and level at fixed places.
 *
 * <pre>2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161</pre>
 *
 * <p>The endpoint runs up to the last {@code " status="}, so it may hold anything but a line break. A missing
 * latency is {@code -}. The zone may be left out.
 */
public final class LogFormat {
    public static final int TIME_LENGTH = 23;
    public static final int ENDPOINT_OFFSET = 39;
    public static final String STATUS = " status=";
    public static final String LATENCY = " latency_ms=";

    private static final String ENDPOINT = " endpoint=";
    private static final String ZONE = " zone=";
    private static final int NOT_A_NUMBER = -1;

    private LogFormat() {}

    public static String write(Request request) {
        int status = request.status();
        return Times.append(new StringBuilder(96), request.time())
                .append(status >= 500 ? " ERROR" : status >= 400 ? " WARN " : " INFO ")
                .append(ENDPOINT)
                .append(request.endpoint())
                .append(STATUS)
                .append(status / 100)
                .append(status / 10 % 10)
                .append(status % 10)
                .append(LATENCY)
                .append(request.latency() == null ? "-" : request.latency())
                .toString();
    }

    public static Request read(String line) {
        Request request = tryRead(line);
        if (request == null) {
            throw new Refusal("Not a log line in the course's format: " + line);
        }
        return request;
    }

    /** Reads by position, several times faster than a regular expression. Null unless the line has this exact form. */
    public static @Nullable Request tryRead(String line) {
        // From the end, so that the endpoint is never searched.
        int lastValue = line.lastIndexOf('=') + 1;
        boolean zoned = line.startsWith(ZONE, lastValue - ZONE.length());
        int latencyEnd = zoned ? lastValue - ZONE.length() : line.length();
        int latencyStart = zoned ? line.lastIndexOf('=', latencyEnd) + 1 : lastValue;
        int statusStart = latencyStart - LATENCY.length() - 3;
        int endpointEnd = statusStart - STATUS.length();
        if (endpointEnd <= ENDPOINT_OFFSET
                || !line.startsWith(ENDPOINT, ENDPOINT_OFFSET - ENDPOINT.length())
                || !line.startsWith(STATUS, endpointEnd)
                || !line.startsWith(LATENCY, statusStart + 3)) {
            return null;
        }
        boolean noLatency = latencyEnd == latencyStart + 1 && line.charAt(latencyStart) == '-';
        int latency = noLatency ? 0 : number(line, latencyStart, latencyEnd);
        int status = number(line, statusStart, statusStart + 3);
        int zone = zoned ? number(line, lastValue, line.length()) : 0;
        long time = time(line);
        if (time < Times.FIRST || time > Times.LAST || (latency | status | zone) < 0 || !hasLevel(line)) {
            return null;
        }
        return new Request(time, line.substring(ENDPOINT_OFFSET, endpointEnd), status, noLatency ? null : latency);
    }

    private static boolean hasLevel(String line) {
        for (int at = TIME_LENGTH; at < ENDPOINT_OFFSET - ENDPOINT.length(); at++) {
            char letter = line.charAt(at);
            if (letter != ' ' && (at == TIME_LENGTH || letter < 'A' || letter > 'Z')) {
                return false;
            }
        }
        return true;
    }

    private static long time(String line) {
        int hour = twoDigits(line, 11);
        int minute = twoDigits(line, 14);
        int second = twoDigits(line, 17);
        int millis = number(line, 20, 23);
        if (line.charAt(4) != '-'
                || line.charAt(7) != '-'
                || line.charAt(10) != 'T'
                || line.charAt(13) != ':'
                || line.charAt(16) != ':'
                || line.charAt(19) != '.'
                || (hour | minute | second | millis) < 0
                || hour > 23
                || minute > 59
                || second > 59) {
            return NOT_A_NUMBER;
        }
        try {
            long day = LocalDate.of(number(line, 0, 4), twoDigits(line, 5), twoDigits(line, 8))
                    .toEpochDay();
            return (((day * 24 + hour) * 60 + minute) * 60 + second) * 1_000 + millis;
        } catch (DateTimeException noSuchTime) {
            return NOT_A_NUMBER;
        }
    }

    private static int twoDigits(String line, int start) {
        int tens = line.charAt(start) - '0';
        int ones = line.charAt(start + 1) - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NOT_A_NUMBER : 10 * tens + ones;
    }

    /** One to nine ASCII digits. */
    private static int number(String line, int start, int end) {
        if (end <= start || end - start > 9) {
            return NOT_A_NUMBER;
        }
        int value = 0;
        for (int at = start; at < end; at++) {
            int digit = line.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return NOT_A_NUMBER;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
