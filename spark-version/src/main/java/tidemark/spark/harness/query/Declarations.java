package tidemark.spark.harness.query;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;

/** The statements before a script's query. A lasting view cannot read an input, so all are made to last for this run only. */
record Declarations(SparkSession spark, List<NotTried> notes) {
    private static final Pattern CREATE = Pattern.compile("(?is)(?<create>\\s*CREATE\\s+(?:OR\\s+REPLACE\\s+)?)"
            + "(?<temporary>TEMP\\w*\\s+)?(?<kind>VIEW|FUNCTION)(?<unlessThere>\\s+IF\\s+NOT\\s+EXISTS)?"
            + "(?<rest>\\s+(?<name>`[^`]+`|[\\w.]+).*)");
    private static final Pattern USING_JAR = Pattern.compile("(?is)(\\bAS\\s+'[\\w.$]+')\\s+USING\\s+JAR\\b.*");

    void apply(String sql) {
        Matcher create = CREATE.matcher(sql);
        if (create.matches()) {
            create(create);
        } else if (sql.matches("(?is)\\s*(SET|RESET|DECLARE|DROP\\s+(VIEW|(TEMPORARY\\s+)?FUNCTION))\\b.*")) {
            spark.sql(sql.replaceFirst("(?i)^(\\s*DROP\\s+)(FUNCTION)", "$1TEMPORARY $2"));
        } else {
            throw new Refusal(
                    "before its query, a script may have views, functions and SET. The inputs are tables already");
        }
    }

    private void create(Matcher statement) {
        String name = statement.group("name").replace("`", "");
        boolean view = statement.group("kind").equalsIgnoreCase("VIEW");
        FunctionIdentifier function = new FunctionIdentifier(name);
        boolean exists = view
                ? spark.sessionState().catalog().getTempView(name).isDefined()
                : spark.sessionState().catalog().isTemporaryFunction(function);
        // Spark's own function comes before a lasting one of the same name, and after a temporary one.
        boolean hidden = !view
                && statement.group("temporary") == null
                && FunctionRegistry$.MODULE$.expressions().contains(name.toLowerCase(Locale.ROOT));
        if (hidden || (exists && statement.group("unlessThere") != null)) {
            return;
        }
        Matcher jar = USING_JAR.matcher(statement.group("rest"));
        if (!view && jar.find()) {
            notes.add(new NotTried(NotTried.Kind.JAR, name));
        }
        spark.sql(statement.group("create") + "TEMPORARY " + statement.group("kind")
                + (view ? statement.group("rest") : jar.replaceFirst("$1")));
    }
}
