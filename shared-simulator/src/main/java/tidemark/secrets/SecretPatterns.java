package tidemark.secrets;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which a secret is written in SQL, Java, Python, YAML, a URL or a comment. In each, group 1 is the secret. */
final class SecretPatterns {
    private static final String PASSWORD = "pass(?:word|wd|phrase)|pwd|secret|mot de passe";
    private static final String WORD = "(?:" + PASSWORD
            + "|(?<![a-z])(?:pass|pw|mdp|sig)|token|credentials?|jaas|authorization|user[._-]info"
            + "|(?:api|access|account|private|secret|service|store|encryption)[._-]?key)(?-i:(?![a-z]))";

    /** Such a name tells of a secret and holds none, as {@code token.url} does. */
    private static final String ABOUT = "ur[il]|location|path|file|type|kind|provider|class|method|source|enabled"
            + "|name|column|field|(?<!ac)count|rate|length|[._-]ms|ttl|timeout|seconds";

    private static final String NAME =
            "(?<![\\w.-])(?=[\\w.-]*?" + WORD + ")(?:mot de passe|[\\w.-]++)(?<!" + ABOUT + ")";

    /** A query that compares a column called {@code token} sets nothing. */
    private static final String SET_NAME = "(?<!\\b(?:WHERE|AND|OR|ON|WHEN|HAVING|NOT) )" + NAME;

    /** It leaves out the quotes. One that is never closed ends with the text. */
    private static final String QUOTED = "[rbf]?(?:\"\"\"|\\\\?['\"])"
            + "((?<=')(?:[^']++|''|(?<=\\\\)'(?=\\w))*+|(?<=\"\"\")[^\"]*+|(?<=\\\\\")[^\"\\\\\\n]*+|(?<=\")(?:[^\"\\\\\\n]++|\\\\.)*+)";

    private static final String BARE = "(?![rbf]?\\\\?['\"])";
    private static final String NO_CALL = "(?![\\w.]++[(\\[])";
    private static final String IN_COMMENT = "(?:--|#|(?<!:)//|/\\*|^ *+\\*).*?";

    /** A word with a letter and a digit. */
    private static final String MIXED = "(?=[^\\s'\"]*[a-z])(?=[^\\s'\"]*\\d)[^\\s'\"]{6,}+";

    private static final List<Pattern> ALL = Stream.of(
                    // 'password' = 'x', password: str = "x", {"password": "x"}, env["PASSWORD"] = "x"
                    SET_NAME + "(?:\\\\?['\"`]]?)?\\s*+(?::\\s*+(?:str|String)\\s*+)?[=:]\\s*+" + QUOTED,
                    // OPTIONS (password 'x')
                    "(?<=[(,]\\s{0,20}'?)" + NAME + "'? ++" + QUOTED,
                    // option('password', 'x')
                    "\\b(?:option|config|put|set|get|entry|header)\\w*+\\(\\s*+['\"]" + NAME + "['\"]\\s*+,\\s*+"
                            + QUOTED,
                    // Map.of("user", "u", "password", "x")
                    "\"(?=[\\w.-]*?(?:" + PASSWORD + "))" + NAME + "\"\\s*+,\\s*+(?=\")" + QUOTED,
                    // withPassword("x"), getConnection(url, "u", "x")
                    "(?:\\.\\w*?" + WORD + "\\(|getConnection\\([^,;]++,[^,;]++,)\\s*+" + QUOTED,
                    // ?password=x&, ;PWD={x};
                    "(?<=[?&;:])" + NAME + "=" + BARE + "(\\{[^}\\n]*+}|[^&;\\s'\"]++)",
                    // SET a.password = x y;
                    "\\bSET\\s++`?" + NAME + "`?\\s*+=\\s*+" + BARE + "([^;\\n]++)",
                    // password=x
                    "(?<![?&;:])" + SET_NAME + "['\"]?=" + BARE + NO_CALL + "([^;\\s'\"]+?)(?=[,)]*+(?:[;\\s'\"]|$))",
                    // password: x. A parser's "Unexpected token: x" is about none.
                    "(?<!\\w (?=token))" + NAME + " ?: ++(?!(?:str|String)\\b)" + BARE + "(\\S+?)(?=[,}]*+(?:\\s|$))",
                    // --password x, [--password, x]
                    "(?=--)" + NAME + "['\"]?(?:,\\s*+|\\n\\s*+- | )['\"]?(?!-)([^\\s'\",\\]]++)",
                    // -- password = x, -- the password is x
                    IN_COMMENT + NAME + " (?:= *+|is (?=\\S++ *+(?:\\*/)?$))" + BARE + "(\\S++)",
                    // -- the password for staging is x1
                    IN_COMMENT + "\\b(?:" + PASSWORD + "|login|credentials?|token|api key)\\b.*?[\\s:=/'\"](" + MIXED
                            + ")",
                    // mysql://user:x@host, where x may hold an @, and is no port
                    "://[^\\s'\"/:]*+:(?!\\d++[/;?,])([^\\s'\"@]*+(?:@[^\\s'\"/?;@]*+(?=@))*+)@",
                    "\\bhttps?://([\\w-]{16,}+)@",
                    "\\bjdbc:oracle:\\w++:[^\\s'/@]++/([^\\s']+)@",
                    "\\bBearer (" + MIXED + ")",
                    "(?s)PRIVATE KEY-----(?<=BEGIN.{1,40})(.*?)-----END")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE))
            .toList();

    /** Each of those needs one of these. It spares the rest for most lines of a log. */
    private static final Pattern HINT =
            Pattern.compile("(?i)pass|pw|mdp|sig|secret|token|cred|jaas|auth|info|key|login|bearer|connection|@");

    /** A switch, a place for a secret that comes from elsewhere, or one that is hidden already. */
    private static final Pattern NO_SECRET = Pattern.compile("(?i)\\s*+|true|false|null|none|\\$\\{[\\w.:]++}|\\*++|…");

    private SecretPatterns() {}

    static Stream<MatchResult> find(String text) {
        return (HINT.matcher(text).find() ? ALL.stream() : Stream.<Pattern>empty())
                .flatMap(pattern -> pattern.matcher(text).results())
                .filter(found -> !NO_SECRET.matcher(found.group(1)).matches());
    }
}
