# libFuzzer on each parser, under ASan and UBSan. Each NAME_fuzz.c starts from seeds/NAME.
#   make fuzz                                            a minute each
#   make fuzz FUZZERS=import FUZZ_LIMIT=-runs=100000
# An input that fails is left in $(BUILD)/fuzz. Once the fault is mended, add it to the seeds.

FUZZERS ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_LIMIT ?= -max_total_time=60
FUZZ_CC ?= clang
FUZZ_RUNS = $(FUZZERS:%=fuzz/%)

.PHONY: fuzz $(FUZZ_RUNS)
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) SANITIZE=fuzzer-no-link,address,undefined \
	    WITH_POSTGRESQL=no $(FUZZ_RUNS)

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(SERVER) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(FUZZ_RUNS): fuzz/%: $(BUILD)/tests/fuzz/%_fuzz
	@mkdir -p $(BUILD)/corpus/$*
	@$< $(FUZZ_LIMIT) -timeout=60 -artifact_prefix=$(BUILD)/$*- \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(BUILD)/corpus/$* tests/fuzz/seeds/$* \
	    >$<.log 2>&1 || { grep -v '^.[0-9]' $<.log; exit 1; }
	@sed -n 's/^Done/$*:/p' $<.log
