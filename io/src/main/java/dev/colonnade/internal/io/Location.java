package dev.colonnade.internal.io;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A file, a folder or a glob, as the user wrote it. Plans and messages show the text, so it holds no secret.
public record Location(FileSystem files, String text) {
    private static final Pattern URL = Pattern.compile("(\\p{Alpha}[\\p{Alnum}+.-]+://)(.*)", Pattern.DOTALL);

    /// `user:password@`, where the password may hold a slash, but not `host:port/a@b`.
    private static final Pattern PASSWORD = Pattern.compile("[^/:\\[]*:(?!\\d*/).*@", Pattern.DOTALL);

    private static final Pattern SIGNED_QUERY =
            Pattern.compile("(?is)\\?(.*&)?[\\w-]*(sig|signature|token|key|credential|password|secret)=");

    /// @throws InputException if it is a URL with credentials in it
    public Location {
        Matcher url = URL.matcher(text);
        if (url.matches()
                && (PASSWORD.matcher(url.group(2)).lookingAt()
                        || SIGNED_QUERY.matcher(url.group(2)).find())) {
            throw new InputException("A location that starts with " + url.group(1) + " holds credentials, which plans"
                    + " and logs would show. Leave them out, and give them to Spark's Hadoop configuration.");
        }
    }

    public static Location local(String text) {
        return new Location(FileSystem.LOCAL, text);
    }

    public Location resolve(String name) {
        return new Location(files, text.endsWith("/") ? text + name : text + "/" + name);
    }

    @Override
    public String toString() {
        return text;
    }
}
