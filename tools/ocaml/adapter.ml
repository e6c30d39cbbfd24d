
;;
(* Lets `othorro verify --against` and `othorro grade` question your solution, however much of it is written:

     othorro verify --against 'ocaml adapter.ml mine.ml'

   Any further arguments name helpers to mend: the adapter's own then take their place. With no argument, your code
   comes before this in one file. *)
#directory "+unix";;
#directory "+compiler-libs";;
#load "unix.cma";;
#load "ocamlcommon.cma";;
#warnings "-a";;
open Stdlib

(* From here on, your code prints to nowhere and reads nothing, and the adapter has the real streams to itself. *)
let othorro_questions = Unix.in_channel_of_descr (Unix.dup Unix.stdin)
let othorro_answers = Unix.out_channel_of_descr (Unix.dup Unix.stdout)
let () = List.iter (Unix.dup2 (Unix.openfile "/dev/null" [ Unix.O_RDWR ] 0)) [ Unix.stdin; Unix.stdout ]

(* Each with its type, and for a helper the right one. Those come before your types, so they cannot name them. *)
let othorro_functions =
  let eval = "(joueur -> plateau -> joueur -> int)" in
  let wrap = "let w v = let n = Array.length p in ((v mod n) + n) mod n in " in
  let search = eval ^ " -> int -> joueur -> plateau -> joueur -> int" in
  [ ("plateau_initial", "int -> plateau", "");
    ("opposant", "joueur -> joueur", "(j : 'a) : 'a = Obj.magic (1 - Obj.magic j)");
    ("plateau_case", "plateau -> int -> int -> case", "p x y = " ^ wrap ^ "p.(w x).(w y)");
    ("plateau_place", "plateau -> int -> int -> case -> unit", "p x y c = " ^ wrap ^ "p.(w x).(w y) <- c");
    ("coups", "plateau -> joueur -> (int * int) list", "");
    ("plateau_copie", "plateau -> plateau", "p = Array.map Array.copy p");
    ("joue_coup", "plateau -> joueur -> int * int -> plateau", "");
    ("mobilite", "joueur -> plateau -> int", "");
    ("materiel", "joueur -> plateau -> int", "");
    ("evalue", eval, "");
    ("joue", eval ^ " -> plateau -> joueur -> plateau option", "");
    ("combat", "int -> " ^ eval ^ " -> " ^ eval ^ " -> plateau", "");
    ("gagnant", "plateau -> joueur", "");
    ("minmax", search, "");
    ("alpha_beta", search, "") ]

exception Unwritten
let othorro_arguments = Array.to_list Sys.argv
let othorro_written : string list ref = ref []

(* Your file may end at a prompt, or by exiting. *)
exception Othorro_ended
let othorro_exit = exit
module Stdlib = struct
  include Stdlib
  let exit _ = raise Othorro_ended
  let read_line () = raise Othorro_ended
  let read_int, read_int_opt, read_float, read_float_opt = read_line, read_line, read_line, read_line
end
open Stdlib
;;

(* Loads your file, in its own folder. A helper that is to be mended is defined again after each of your definitions. *)
let () =
  match othorro_arguments with
  | _ :: path :: to_mend ->
      let parse = !Toploop.parse_use_file and print = !Toploop.print_out_phrase in
      let items code = Parse.implementation (Lexing.from_string code) in
      let mend (name, _, right) = if List.mem name to_mend then items ("let " ^ name ^ " " ^ right) else [] in
      let mends = List.concat_map mend othorro_functions in
      (* No handler of yours may catch the end, or a loop that asks again would never stop. *)
      let let_through =
        match (Parse.expression (Lexing.from_string "try () with Othorro_ended -> raise Othorro_ended")).pexp_desc with
        | Pexp_try (_, cases) -> cases
        | _ -> []
      in
      let usual = Ast_mapper.default_mapper in
      let mapper = { usual with
        payload = (fun _ payload -> payload);
        structure = (fun self all -> List.concat_map (fun item -> item :: mends) (usual.structure self all));
        expr = (fun self given ->
          match usual.expr self given with
          | { pexp_desc = Pexp_try (body, cases) } as e -> { e with pexp_desc = Pexp_try (body, let_through @ cases) }
          | e -> e) }
      in
      let rec until_quit = function
        | [] | Parsetree.Ptop_dir { pdir_name = { txt = "quit" } } :: _ -> []
        | Parsetree.Ptop_def all :: rest -> Parsetree.Ptop_def (mapper.structure mapper all) :: until_quit rest
        | directive :: rest -> directive :: until_quit rest
      in
      (Toploop.parse_use_file := fun source ->
         let has_byte_order_mark = Bytes.sub_string source.Lexing.lex_buffer 0 3 = "\xEF\xBB\xBF" in
         if has_byte_order_mark then source.Lexing.lex_curr_pos <- 3;
         until_quit (parse source));
      let has_ended = ref false in
      (Toploop.print_out_phrase := fun out -> function
         | Outcometree.Ophr_exception ((End_of_file | Othorro_ended), _) -> has_ended := true
         | Outcometree.Ophr_exception _ as e -> print out e
         | _ -> ());
      Sys.chdir (Filename.dirname path);
      (* For #use, which also complains on the standard output. *)
      Topdirs.dir_directory (Sys.getcwd ());
      Format.set_formatter_out_channel stderr;
      let path = Filename.concat "." (Filename.basename path) in
      Toploop.override_sys_argv [| path |];
      if not (Toploop.use_file Format.err_formatter path || !has_ended) then othorro_exit 1;
      if !has_ended then output_string othorro_answers "remark it prompts or exits as it loads, and was read only that far\n";
      Format.set_formatter_out_channel stdout;
      Toploop.parse_use_file := parse
  | _ -> ()
;;

(* Your code may have opened a module, or given a standard name another meaning. *)
open Stdlib

(* A function that does not exist yet is defined here, to raise Unwritten. One of another type than the specification's
   would stop all the others from being checked, so it is made to fail instead. *)
let () =
  let run code =
    let path, file = Filename.open_temp_file "othorro" ".ml" in
    output_string file code;
    close_out file;
    let succeeded = Toploop.use_file Format.str_formatter path in
    Sys.remove path;
    succeeded
  in
  if not (run "let _ : case list = [ Vide; Pion Noir; Pion Blanc ]") then begin
    prerr_endline "Define the types first: type joueur = Blanc | Noir and case = Vide | Pion of joueur";
    othorro_exit 1
  end;
  ignore (run "type plateau = case array array");
  let provide (name, signature, _) =
    let define body = ignore (run (Printf.sprintf "let %s _ = %s" name body)) in
    if not (run ("let _ = " ^ name)) then define "raise Unwritten"
    else begin
      othorro_written := name :: !othorro_written;
      if List.length othorro_arguments > 1 && not (run (Printf.sprintf "let _ = (%s : %s)" name signature)) then
        define (Printf.sprintf "failwith %S" (name ^ " must have the type " ^ signature ^ ", with each type declared once"))
    end
  in
  List.iter provide othorro_functions
;;

let () =
  let side text = if text = "X" then Noir else Blanc and int = int_of_string in
  let other j = if j = Noir then Blanc else Noir in
  let read_cell = function 'X' -> Pion Noir | 'O' -> Pion Blanc | _ -> Vide in
  let board text =
    let n = int_of_float (sqrt (float_of_int (String.length text))) in
    Array.init n (fun x -> Array.init n (fun y -> read_cell text.[(x * n) + y]))
  in
  let symbol = function Pion Noir -> 'X' | Pion Blanc -> 'O' | Vide -> '-' in
  let write_cell cell = String.make 1 (symbol cell) in
  let write_board p =
    let cells = Array.concat (Array.to_list p) in
    String.init (Array.length cells) (fun at -> symbol cells.(at))
  in
  let words write items = String.concat " " (List.map write items) in
  (* For a function that must leave its board as it is. *)
  let on_a_board name call b =
    let p = board b in
    let result = call p in
    if write_board p <> b then failwith (name ^ " changed the board that it was given");
    result
  in
  let squares b s = on_a_board "coups" (fun p -> coups p (side s)) b in
  let play b s move = write_board (on_a_board "joue_coup" (fun p -> joue_coup p (side s) move) b) in
  let moves b s =
    if not (List.mem "joue_coup" !othorro_written) then raise Unwritten;
    words (fun (x, y) -> Printf.sprintf "%d,%d=%s" x y (play b s (x, y))) (squares b s)
  in
  let place p x y cell = ignore (plateau_place p x y cell); write_board p in
  let empty p = Array.iter (fun row -> Array.fill row 0 (Array.length row) Vide) p in
  (* The second board must not be the first, which has been played on. *)
  let start n =
    let played_on = plateau_initial n in
    empty played_on;
    played_on |> Array.iter (fun row ->
      if row.(0) <> Vide then failwith "rows of the first board are one shared array, as Array.make gives";
      row.(0) <- Pion Noir);
    write_board (plateau_initial n)
  in
  let copy b =
    let p, copied = on_a_board "plateau_copie" (fun p -> (p, plateau_copie p)) b in
    empty p;
    write_board copied
  in
  let rec perft p j depth =
    let wrap v = let n = Array.length p in ((v mod n) + n) mod n in
    if depth = 0 then 1
    else match List.sort_uniq compare (List.map (fun (x, y) -> (wrap x, wrap y)) (coups p j)) with
      | [] -> if coups p (other j) = [] then 1 else perft p (other j) (depth - 1)
      | moves -> List.fold_left (fun sum move -> sum + perft (joue_coup p j move) (other j) (depth - 1)) 0 moves
  in
  let evaluation j p =
    let value = evalue j p Noir in
    if evalue j p Blanc <> value then failwith "evalue must ignore its last argument";
    value
  in
  (* The fingerprint of a text, and its value, by the evaluation SEED:SPREAD of docs/judge.md. *)
  let made_up name =
    Scanf.sscanf name "%d:%d" (fun seed spread -> (seed, spread)) |> fun (seed, spread) text ->
    let prime = 1_000_000_007 and hash = ref seed in
    String.iter (fun byte -> hash := ((!hash * 256) + Char.code byte) mod prime) text;
    let fingerprint = !hash * !hash mod prime in
    (fingerprint, (fingerprint mod spread) - (spread / 2))
  in
  let for_play name =
    let hash = made_up name in
    fun j p turn -> snd (hash (write_cell (Pion j) ^ write_board p ^ write_cell (Pion turn)))
  in
  let greedy eval b s = match on_a_board "joue" (fun p -> joue eval p (side s)) b with Some p -> write_board p | None -> "" in
  let searched search eval depth j b s = on_a_board "the search" (fun p -> search eval (int depth) (side j) p (side s)) b in
  let value_for search b s depth j =
    let evaluations = ref 0 in
    let value = searched search (fun j p turn -> incr evaluations; evalue j p turn) depth j b s in
    Printf.sprintf "%d %d" value !evaluations
  in
  (* The value, and then the fingerprints of what was evaluated. *)
  let value_with search b s depth j name =
    let hash = made_up name and evaluated = ref [] in
    let eval j p turn =
      let fingerprint, value = hash (write_board p ^ write_cell (Pion turn)) in
      evaluated := fingerprint :: !evaluated;
      if j = Noir then value else -value
    in
    let value = searched search eval depth j b s in
    value :: List.sort_uniq compare !evaluated
  in
  let answer = function
    | [ "start"; n ] -> start (int n)
    | [ "opponent"; s ] -> write_cell (Pion (opposant (side s)))
    | [ "cell"; b; x; y ] -> write_cell (on_a_board "plateau_case" (fun p -> plateau_case p (int x) (int y)) b)
    | [ "place"; b; x; y; c ] -> place (board b) (int x) (int y) (read_cell c.[0])
    | [ "copy"; b ] -> copy b
    | [ "list"; b; s ] -> words (fun (x, y) -> Printf.sprintf "%d,%d" x y) (squares b s)
    | [ "play"; b; s; x; y ] -> play b s (int x, int y)
    | [ "moves"; b; s ] -> moves b s
    | [ "perft"; b; s; depth ] -> string_of_int (perft (board b) (side s) (int depth))
    | [ "mobility"; b; s ] -> string_of_int (on_a_board "mobilite" (mobilite (side s)) b)
    | [ "material"; b; s ] -> string_of_int (on_a_board "materiel" (materiel (side s)) b)
    | [ "evaluation"; b; s ] -> string_of_int (on_a_board "evalue" (evaluation (side s)) b)
    | [ "greedy"; b; s ] -> greedy evalue b s
    | [ "greedy-with"; b; s; e ] -> greedy (for_play e) b s
    | [ "combat"; n ] -> write_board (combat (int n) evalue evalue)
    | [ "combat-with"; n; e; f ] -> write_board (combat (int n) (for_play e) (for_play f))
    | [ "winner"; b ] -> write_cell (Pion (on_a_board "gagnant" gagnant b))
    | [ "minmax"; b; s; depth ] -> string_of_int (searched minmax evalue depth s b s)
    | [ "alphabeta"; b; s; depth ] -> string_of_int (searched alpha_beta evalue depth s b s)
    | [ "minmax-for"; b; s; depth; j ] -> value_for minmax b s depth j
    | [ "alphabeta-for"; b; s; depth; j ] -> value_for alpha_beta b s depth j
    | [ "minmax-with"; b; s; depth; j; e ] -> string_of_int (List.hd (value_with minmax b s depth j e))
    | [ "alphabeta-with"; b; s; depth; j; e ] -> words string_of_int (value_with alpha_beta b s depth j e)
    | _ -> "?"
  in
  let further_kinds =
    [ ("plateau_initial", "start"); ("opposant", "opponent"); ("plateau_case", "cell"); ("plateau_place", "place");
      ("plateau_copie", "copy"); ("coups", "list"); ("joue_coup", "play perft"); ("mobilite", "mobility");
      ("materiel", "material"); ("evalue", "evaluation"); ("joue", "greedy greedy-with");
      ("combat", "combat combat-with"); ("gagnant", "winner"); ("minmax", "minmax-for minmax-with");
      ("alpha_beta", "alphabeta-for alphabeta-with") ]
    |> List.filter (fun (name, _) -> List.mem name !othorro_written)
  in
  let say line = Printf.fprintf othorro_answers "%s\n%!" line in
  (* The newline ends any line that your code left unfinished as it loaded. *)
  say ("\nanswers " ^ words snd further_kinds);
  try
    while true do
      let question = String.split_on_char ' ' (String.trim (input_line othorro_questions)) in
      say (try answer question with
           | Unwritten -> "?"
           | Failure text when List.mem (String.lowercase_ascii text) [ "todo"; "à faire"; "a faire" ] -> "?"
           | error -> "! " ^ String.map (fun c -> if c = '\n' then ' ' else c) (Printexc.to_string error))
    done
  with End_of_file -> ()
