package tidemark.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.job.Side;

/** A job's three versions, cut at their stage comments. The build copies the real files among the resources. */
final class JobSource {
    private static final Pattern STAGE = Pattern.compile("(?m)^(?= +// (?:parse|watermark|window|join|aggregate)\\b)");
    private static final Pattern DEFINE = Pattern.compile("(?s) define\\(.*?\\{\\n(.*?)\\n {4}}\\n");

    private JobSource() {}

    static void put(ArrayNode versions, Settings settings) {
        String job = settings.job() == Job.LOGS ? "Logs" : "Trips";
        for (Side side : Side.values()) {
            String name = switch (side) {
                case SPARK -> "spark/job/Spark" + job;
                case FLINK_DATASTREAM -> "flink/datastream/DataStream" + job;
                case FLINK_TABLE -> "flink/table/Table" + job + (settings.mode() == Mode.APPEND ? "" : "Updates");
            };
            String source = Page.resource("source/" + name + ".java");
            ObjectNode version = versions.addObject()
                    .put("side", side.title())
                    .put("file", name.substring(name.lastIndexOf('/') + 1) + ".java");
            STAGE.splitAsStream(bodyOfDefine(source))
                    .map(stage -> stage.stripTrailing().stripIndent())
                    .forEach(version.putArray("stages")::add);
            version.put("whole", source.substring(Math.max(0, source.indexOf("/**"))));
        }
    }

    /** A participant may have reshaped the file. It is then shown in one piece. */
    private static String bodyOfDefine(String source) {
        Matcher define = DEFINE.matcher(source);
        return define.find() ? define.group(1) : source;
    }
}
