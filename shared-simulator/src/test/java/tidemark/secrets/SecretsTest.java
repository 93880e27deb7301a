package tidemark.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            WITH ('password' = 'it''s', 'topic' = 'a')             | WITH ('password' = '…', 'topic' = 'a')
            'properties.sasl.jaas.config'='Plain password="x";'    | 'properties.sasl.jaas.config'='…'
            'fs.azure.account.key.shop.dfs.core.windows.net' = 'x' | 'fs.azure.account.key.shop.dfs.core.windows.net' = '…'
            ('password' = 'never closed)                           | ('password' = '…
            OPTIONS (user 'me', password 'x')                      | OPTIONS (user 'me', password '…')
            SET fs.s3a.secret.key = x y; SELECT 1                  | SET fs.s3a.secret.key = …; SELECT 1
            'jdbc:postgresql://me:x@db/shop?password=x&ssl=on'     | 'jdbc:postgresql://me:…@db/shop?password=…&ssl=on'
            'mysql://me@corp:p@s:s@db/shop?mail=a@b'               | 'mysql://me@corp:…@db/shop?mail=a@b'
            'redis://:a/b@cache'                                   | 'redis://:…@cache'
            'jdbc:oracle:thin:me/x@db:1521/shop'                   | 'jdbc:oracle:thin:me/…@db:1521/shop'
            'jdbc:sqlserver://db;PWD={a;b};user=me'                | 'jdbc:sqlserver://db;PWD=…;user=me'
            'https://store/box?sv=2024&sig=a%2Bb'                  | 'https://store/box?sv=2024&sig=…'
            'https://ghp_0123456789abcdef@git/shop'                | 'https://…@git/shop'
            -- login: app / password: x                            | -- login: app / password: …
            -- mot de passe : x                                    | -- mot de passe : …
            /* the password for staging is hunter2 */              | /* the password for staging is … */
            -- user = app and pwd = swordfish                      | -- user = app and pwd = …
            -- the password is swordfish                           | -- the password is …
            'jdbc:mysql://db/shop?password=a(b'                    | 'jdbc:mysql://db/shop?password=…'
            // login app/hunter2                                   | // login …
            options.put("api-key", "a\\"b");                       | options.put("api-key", "…");
            Map.of("user", "me", "password", "x")                  | Map.of("user", "me", "password", "…")
            String dbPassword = "x";                               | String dbPassword = "…";
            "Plain required password=\\"x\\";"                     | "Plain required password=\\"…\\";"
            builder.withUsername("me").withPassword("x")           | builder.withUsername("me").withPassword("…")
            getConnection(url, "me", "x")                          | getConnection(url, "me", "…")
            header = "Bearer abc123def"                            | header = "Bearer …"
            df.option('password', 'x').load()                      | df.option('password', '…').load()
            connect(host='db', password='x')                       | connect(host='db', password='…')
            API_TOKEN: str = "x"                                   | API_TOKEN: str = "…"
            os.environ["DB_PASS"] = "x"                            | os.environ["DB_PASS"] = "…"
            env: {DB_PASSWORD: x, DB_USER: me}                     | env: {DB_PASSWORD: …, DB_USER: me}
            args: [--token, x, --env, dev]                         | args: [--token, …, --env, dev]
            -Djavax.net.ssl.trustStorePassword=x -Xmx1g            | -Djavax.net.ssl.trustStorePassword=… -Xmx1g
            -----BEGIN PRIVATE KEY-----x-----END PRIVATE KEY-----  | -----BEGIN PRIVATE KEY-----…-----END PRIVATE KEY-----
            """)
    void whatIsWrittenAsASecretIsHidden(String text, String shown) {
        assertThat(Secrets.NONE.hide(text)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT token FROM t WHERE kind IN ('password', 'pay') AND token = 'refresh'
            SELECT * FROM a JOIN b ON a.token=b.token
            SELECT 'password' AS kind, 'token' AS other, CONCAT('secret', 'x')
            CREATE TABLE t (password VARCHAR(20), token STRING)
            -- the password is read from a file
            -- counts password resets in each 10 minutes
            'key.fields' = 'id', 'author' = 'me', 'passenger_count' = '1', 'tokenizer' = 'plain'
            'sasl.oauthbearer.token.endpoint.url' = 'https://login:8443/token?mail=a@b'
            'password' = '${DB_PASSWORD}', 'security.delegation.token.enabled' = 'true'
            'path' = 'abfss://box@shop.dfs.core.windows.net/orders'
            df.select("token", "amount")
            connect(password=os.environ["DB_PASSWORD"])
            def login(password: str):
            Unexpected token: FROM
            """)
    void ordinaryTextIsNot(String text) {
        assertThat(Secrets.in(List.of(text)).hide(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'password' = 'hunter2'                        | Encountered "\\'HUNTER2\\'" at line 3 | Encountered "\\'…\\'" at line 3
            'password' = 'open''sesame'                   | Bad value open'sesame, in opening     | Bad value …'…, in opening
            'url' = 'mysql://me:p@ss-w0rd99@db'           | Unknown host w0rd99@db                | Unknown host …@db
            SET a.secret = correcthorse                   | ...cthorse; SELECT                    | ...…; SELECT
            'jaas.config' = 'M required password="h4x!";' | Missing required value h4x!           | Missing required value …
            'password' = 'orders'; SELECT * FROM orders   | No orders, with password=orders       | No orders, with password=…
            'password' = 'a'                              | Not a table                           | Not a table
            """)
    void aSecretOfAFileIsHiddenWhereverItIsQuoted(String file, String said, String shown) {
        assertThat(Secrets.in(List.of(file)).hide(said)).isEqualTo(shown);
    }

    @Test
    void eachLineOfAKeyIsHiddenAndTheFileKeepsItsLines() {
        String file = "'ssl.keystore.key' = 'MIIEvQIBADAN\nBgkqhkiG+w==',\n'topic' = 'a'";
        Secrets secrets = Secrets.in(List.of(file));

        assertThat(secrets.hide(file)).isEqualTo("'ssl.keystore.key' = '…\n',\n'topic' = 'a'");
        assertThat(secrets.hide("BgkqhkiG+w==")).isEqualTo("…");
    }

    @Test
    void jsonStaysValid() {
        assertThat(Secrets.in(List.of("password=123456"))
                        .hideInJson("{\"read\":123456,\"notes\":[{\"text\":\"SET 'pwd' = 'x\"},\"got 123456\"]}"))
                .isEqualTo("{\"read\":123456,\"notes\":[{\"text\":\"SET 'pwd' = '…\"},\"got …\"]}");
    }

    @Test
    void aVeryLongLineIsNoTrouble() {
        String line = "-- password " + "a.b-c, 'd' ".repeat(5_000) + "x".repeat(50_000);

        assertThat(Secrets.in(List.of(line)).hide(line + " ?pwd=x")).endsWith("xx ?pwd=…");
    }
}
