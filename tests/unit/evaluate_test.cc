#include <gtest/gtest.h>

#include "base/text.h"
#include "rules/facts.h"
#include "rules/shell/evaluate/evaluate.h"

namespace hookgate::shell {
namespace {

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

struct Read {
  explicit Read(std::string_view text) : script(Evaluate(text, {"/app"}, "/home/u", arena)) {}

  // The words of each command that is not a wrapper, as "a,b | c".
  std::string Words() const {
    std::string out;
    for (const Command& command : script.commands) {
      if (command.is_wrapper || command.words.empty()) continue;
      if (!out.empty()) out += " | ";
      for (const Word& word : command.words)
        Append(out, {&word == command.words.data() ? "" : ",", word.text});
    }
    return out;
  }

  std::string Targets() const {
    std::string out;
    for (const Command& command : script.commands) {
      for (const Target& target : command.targets) {
        Append(out, {out.empty() ? "" : " ", NameOf(target.kind).substr(0, 1), ":",
                     target.kind == Kind::kFetch ? std::string(target.text) : PathOf(target),
                     target.known ? "" : "?"});
      }
    }
    return out;
  }

  Arena arena;
  Script script;
};

void ExpectWords(Cases cases) {
  for (const auto& [text, words] : cases) {
    const Read read(text);
    EXPECT_EQ(read.Words(), words) << text;
    EXPECT_EQ(read.script.ending, Ending::kComplete) << text;
  }
}

void ExpectTargets(Cases cases) {
  for (const auto& [text, targets] : cases) EXPECT_EQ(Read(text).Targets(), targets) << text;
}

TEST(Shell, RemovesQuotes) {
  ExpectWords({
      {R"(a 'b c' "d\"\e" f\ g ''"")", R"(a,b c,d"\e,f g,)"},
      {R"($'\x67i\164' $'a\'\n\u00e9' $"b")", "git,a'\né,b"},
      {"a \\\n b\\\nc # d; e", "a,bc"},
      {"a b#c $# \\#", "a,b#c,$#,#"},
      {"a\r\nb c\r\n", "a | b,c"},
  });
}

TEST(Shell, ExpandsWhatIsKnown) {
  ExpectWords({
      {R"(a ~ ~/b "~" b~ ~root ~ann/c)", "a,/home/u,/home/u/b,~,b~,/root,/home/ann/c"},
      {R"(a $HOME "${HOME:?}/b" '$HOME' $HOMER ${HOME#/} of=~/c --d=~)",
       "a,/home/u,/home/u/b,$HOME,$HOMER,home/u,of=/home/u/c,--d=~"},
      {"cd b; a $PWD", "cd,b | a,/app/b"},
      {"a b{c,d{e,f}} {} {g} '{h,i}' x{,y}", "a,bc,bde,bdf,{},{g},{h,i},x,xy"},
  });
}

TEST(Shell, ReadsCompoundCommands) {
  ExpectWords({
      {"a && b || ! c | d |& e & f", "a | b | c | d | e | f"},
      {"(a; { b; }) >c", "a | b"},
      {"if a; then b; elif c\nthen d; else e; fi", "a | b | c | d | e"},
      {"for x in $(a) done; do b; done; for ((i=0;i<$(c);i++)) do d; done", "a | b | b | c | d"},
      {"while a; do b; done; until c; do d; done; select x in y; do e; done", "a | b | c | d | e"},
      {"case $(a) in b|c) d;; (e) f;& *) g;;& esac", "a | d | f | g"},
      {"f() { a; }; function g { b; }; function h() (c)", "a | b | c"},
      {"[[ a < b && $(c) =~ ^(d|e)#$ ]] && f", "c | f"},
      {"((a = 1 << 2)); b $(( (1) + $(c) ))", "c | b,${…}"},
      {"((a; b) | c)", "a | b | c"},
      {"x=(a $(b)\n c) y[1 + 2]=3 z+=4 d e=f", "b | d,e=f"},
      {"time (a); time -p b; coproc N { c; }", "a | b | c"},
      {"a done } if !(b|c)", "a,done,},if,!(b|c)"},
  });
}

TEST(Shell, FindsSubstitutions) {
  ExpectWords({
      {R"x(a "$(b "c)")" `d \`e\``)x", "b,c) | e | d,${…} | a,${…},${…}"},
      {R"(a ${x:-$(b)} ${z#'}'})", "b | a,${…},${z} | b | a,${…},${z}"},
      {R"(a "${y:-it's}")", "a,${…} | a,it's"},
      {"a <(b) >(c)", "b | c | a,/dev/fd/63,/dev/fd/63"},
      {R"x(a '$(b)' "\$(c)" \`d\`)x", "a,$(b),$(c),`d`"},
      {"a $(case b in c) d;; esac)", "d | a,${…}"},
  });
}

TEST(Shell, TakesHereDocumentsForText) {
  ExpectWords({
      {"a <<E; b\nc\nE\nd", "a | b | d"},
      {"a <<E\n$(b) \\$(c) 'd\nE", "b | a"},
      {"a <<'E' <<-\\F\n$(b)\nE\n\t`c`\n\tF\nd", "a | d"},
      {"a <<E\n E\nEb\nc\\\nE\nd\nE", "a"},
      {"a \"$(cat <<E\n) \"\nE\n)\"; b $(cat <<E\nc\nE)", "cat | a,${…} | cat | b,${…}"},
      {"a <<E\nb", "a"},
  });
}

TEST(Shell, LooksThroughOtherCommands) {
  ExpectWords({
      {"sudo -u a -E X=1 env -u Y Z=2 timeout -s KILL 5 nice -n3 nohup command exec b -c", "b,-c"},
      {"command -v a; sudo -l b", "command,-v,a | sudo,-l,b"},
      {"xargs -n 1 a", "xargs,-n,1,a | a,${…}"},
      {R"(find . -exec a {} \; -name b -execdir c {} +)",
       "find,.,-exec,a,{},;,-name,b,-execdir,c,{},+ | a,./** | c,./**/b"},
      {"git submodule foreach --recursive 'a; b'",
       "git,submodule,foreach,--recursive,a; b | a | b"},
      {"eval 'a;' b; bash -euo pipefail -c 'c' d; env -S 'e f'", "a | b | c | e,f"},
      {"sh <<E\na\nE\nbash -s <<< b; sh c <<< d", "a | b | sh,c"},
      {"echo a | sh; printf '%s\\n' b c | bash", "echo,a | a | printf,%s\\n,b,c | b | c"},
      {"cat <<E | sudo bash\na\nE", "cat | a"},
      {"bash -c \"$(cat <<E\na\nE\n)\"", "cat | a"},
      {"ssh -p 22 h a b; trap c EXIT", "ssh,-p,22,h,a,b | a,b | trap,c,EXIT | c"},
      {"python3 -c a; python3 <<< b; bash -n -c c", "python3,-c,a | python3 | bash,-n,-c,c"},
  });
}

TEST(Shell, KeepsWhatItReadBeforeAnError) {
  for (const char* text : {"a; b 'c", "a; b \"c", "a; (b", "a; if b", "a; b )", "a; b |", "a; b `c",
                           "a; b ${c", "a; b >", "a; b; fi"}) {
    const Read read(text);
    EXPECT_EQ(read.script.ending, Ending::kUnreadable) << text;
    EXPECT_TRUE(read.Words().starts_with("a | b")) << text;
  }
}

TEST(Shell, StopsAtItsLimits) {
  const auto repeat = [](std::string_view text, size_t times) {
    std::string out;
    while (times-- > 0) out += text;
    return out;
  };
  EXPECT_EQ(Read(repeat("a $(", 64) + "b" + repeat(")", 64)).script.ending, Ending::kComplete);
  for (const char* opening :
       {"$(", "( ", "{ ", "${a:-", "sudo ", "eval ", "if ", "f() ", "a=(", "$(("}) {
    EXPECT_EQ(Read(repeat(opening, 1000) + "b").script.ending, Ending::kTooDeep) << opening;
  }
  EXPECT_EQ(Read(repeat("a ", syntax::kMaxWords + 1)).script.ending, Ending::kTooLong);
}

TEST(Shell, FindsFiles) {
  ExpectTargets({
      {"a <b >c 2>>d 2>&1 >&e &>/dev/null <<<f", "r:/app/b w:/app/c w:/app/d w:/app/e"},
      {"head -n 5 a -; tail -f b; ls c", "r:/app/a r:/app/b"},
      {"grep -A 2 a b; grep -e c d; rg e", "r:/app/b r:/app/d"},
      {"sed s/a/b/ c; sed -i.bak -e d e; sed -i '' f g; perl -pi -e h i",
       "r:/app/c w:/app/e w:/app/g w:/app/i"},
      {"cp a b; mv c d/", "w:/app/b r:/app/a w:/app/d w:/app/c w:/app/d/c"},
      {"chmod -x a; chmod -R 600 b; dd if=c of=d", "w:/app/a w:/app/b r:/app/c w:/app/d"},
      {"curl -H a -o b -d @c https://d", "w:/app/b f:https://d r:/app/c"},
      {"cat $A/b c/$D", "r:/$A/b? r:/app/c/$D?"},
      {"apply_patch <<E\n*** Begin Patch\n*** Add File: a\n+b\n*** End Patch\nE", "w:/app/a"},
  });
}

TEST(Shell, FollowsChangesOfDirectory) {
  ExpectTargets({
      {"cd a && cat b; cd ..; cat c", "r:/app/a/b r:/app/c"},
      {"(cd a; cat b); cat c; x=$(cd d); cd e | cat f; cd g & cat h",
       "r:/app/a/b r:/app/c r:/app/f r:/app/h"},
      {"cd; cat a; cd -; cat b", "r:/home/u/a r:/app/b"},
      {"pushd /a; cat b; popd; cat c", "r:/a/b r:/app/c"},
      {"cd \"$D\"; cat a /b", "r:/$D/a? r:/b"},
      {"bash -c 'cd a; cat b'; cat c", "r:/app/a/b r:/app/c"},
      {"env -C a cat b >c; git -C d rm e", "r:/app/a/b w:/app/c w:/app/d/e"},
  });
}

}  // namespace
}  // namespace hookgate::shell
