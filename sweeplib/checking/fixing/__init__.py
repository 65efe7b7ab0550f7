"""Find one small change that makes a wrong solution pass, by trying many. It knows no problem."""
