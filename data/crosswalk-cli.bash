# shellcheck shell=bash disable=SC2034
_crosswalk_cli() {
  local cur prev words cword split
  _init_completion -s || return

  if ((cword == 1)); then
    mapfile -t COMPREPLY < <(compgen -W 'run check suggest group columns table --common-keys --help --version' -- "$cur")
    return
  fi

  case $prev in
    --threads | --field | --node | --language | --country) return ;;
    --report | --changes | --totals | --summary | --since)
      _filedir
      return
      ;;
    --set)
      if [[ $cur == *=* ]]; then
        cur=${cur#*=}
        _filedir
      fi
      return
      ;;
  esac

  if [[ ${words[1]} == table ]]; then
    local choices='countries subdivisions currencies languages'
    [[ $cur == -* ]] && choices='--language --country --help'
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
  elif [[ $cur == -* ]]; then
    local options='--set --quiet --help'
    [[ ${words[1]} == run ]] && options+=' --report --full-report --changes --totals --summary --since --threads'
    [[ ${words[1]} == suggest || ${words[1]} == group ]] && options+=' --field --node --threads'
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$cur")
  else
    _filedir crosswalk
  fi
}
complete -F _crosswalk_cli crosswalk-cli
